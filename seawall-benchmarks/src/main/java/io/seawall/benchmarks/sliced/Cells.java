package io.seawall.benchmarks.sliced;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.QUERIES;
import static io.seawall.benchmarks.report.Metric.REDIS_CPU;
import static io.seawall.benchmarks.report.Metric.ROUND_TRIPS;
import static io.seawall.benchmarks.report.Metric.SPEED;
import static io.seawall.benchmarks.sliced.Entrant.ASIDE;
import static io.seawall.benchmarks.sliced.Entrant.BARE;
import static io.seawall.benchmarks.sliced.Entrant.JETCACHE;
import static io.seawall.benchmarks.sliced.Entrant.PEERS;
import static io.seawall.benchmarks.sliced.Entrant.REDISSON;
import static io.seawall.benchmarks.sliced.Entrant.SEAWALL;
import static io.seawall.benchmarks.sliced.Entrant.SPRING;
import static io.seawall.benchmarks.sliced.Task.HIT;

import io.seawall.benchmarks.client.Application;
import io.seawall.benchmarks.client.SeawallVariants;
import io.seawall.benchmarks.client.Shop;
import io.seawall.benchmarks.report.Target;
import io.seawall.cli.storm.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every cell, by suite. */
public final class Cells {
  private static final Task GET_ALL = Task.bulk(100);
  private static final Target SPEED_OF_SEAWALL = Target.of("Speed", SEAWALL, SPEED);

  private Cells() {}

  public static List<Cell> redis() {
    return List.of(
        Cell.of("hit", "Redis hit", HIT)
            .targets(
                SPEED_OF_SEAWALL.against(PEERS).atLeast(2.5),
                Target.of("Redis CPU", SEAWALL, REDIS_CPU).against(PEERS).atMost(0.5)),
        Cell.of("hit-200", "Redis hit", HIT).threads(200).atLeast(2.5),
        Cell.of("hit-1", "Redis hit", HIT).threads(1).atLeast(1),
        Cell.of("hit-cluster", "Redis hit on Cluster", HIT).place(Place.CLUSTER).atLeast(1.5),
        Cell.of("getall", "getAll of 100 from Redis, by key", GET_ALL)
            .threads(8)
            .between(SEAWALL, JETCACHE, REDISSON, SPRING, ASIDE, BARE)
            .targets(
                SPEED_OF_SEAWALL.against(PEERS).atLeast(1.25), SPEED_OF_SEAWALL.against(BARE)));
  }

  public static List<Cell> miss() {
    return List.of(
        Cell.of("miss", "Cold miss", Task.MISS).atLeast(1.2),
        Cell.of("miss-trips", "Round trips of a cold miss", Task.MISS)
            .threads(1)
            .place(Place.FAR)
            .columns(ROUND_TRIPS)
            .targets(Target.of("Round trips", SEAWALL, ROUND_TRIPS).atMost(3)));
  }

  public static List<Cell> write() {
    return List.of(
        Cell.of("invalidate", "invalidate", Task.INVALIDATE).atLeast(1.1),
        Cell.of("put", "put", Task.PUT).atLeast(1.1));
  }

  /** One cell for each file, or without files one for a generated trace. */
  public static List<Cell> replay(List<Path> files) {
    if (files.isEmpty()) {
      return List.of(replay("replay", "a generated trace", Trace::generated));
    }
    return IntStream.range(0, files.size())
        .mapToObj(
            n -> {
              Path file = files.get(n);
              // The name goes into Markdown, where most other characters could mean something.
              String shown = String.valueOf(file.getFileName()).replaceAll("[^\\p{L}\\d.-]", " ");
              return replay("replay-" + (n + 1), shown, () -> Trace.read(file));
            })
        .toList();
  }

  private static Cell replay(String name, String trace, Supplier<Trace> source) {
    Entrant merging = new Entrant("Seawall, mergeLoads", SeawallVariants::mergingLoads);
    Entrant primary = new Entrant("Seawall, readsPrimary", SeawallVariants::readingPrimary);
    return Cell.of(name, "Replay of " + trace, Task.replay(source))
        .between(SEAWALL, merging, primary, JETCACHE, REDISSON, SPRING, ASIDE)
        .columns(SPEED, QUERIES, REDIS_CPU, ALLOCATION)
        .targets(
            SPEED_OF_SEAWALL.against(PEERS).atLeast(1.5),
            Target.of("Queries", SEAWALL, QUERIES).against(PEERS),
            Target.of("Queries, with the second loads", SEAWALL, QUERIES).against(primary),
            Target.of("mergeLoads: speed", merging, SPEED).against(PEERS).atLeast(2),
            Target.of("mergeLoads: queries", merging, QUERIES).against(PEERS).atMost(0.5),
            Target.of("readsPrimary: queries", primary, QUERIES).against(PEERS).atMost(1));
  }

  /** The base cases again, with one thing changed at a time. */
  public static List<Cell> wide() {
    return Stream.of(otherWays(), otherConditions()).flatMap(List::stream).toList();
  }

  /** Four threads, because the JDK keeps five idle connections to a host. */
  public static List<Cell> http() {
    return List.of(
        Cell.of("http", "A product's page from the shop, over HTTP", Task.FROM_EITHER_TIER)
            .threads(4)
            .size(Size.SHOP)
            .between(
                new Entrant("Seawall's starter", Shop::onSeawall),
                new Entrant("Spring Data Redis", Shop::onRedisManager))
            .columns(SPEED, REDIS_CPU)
            .atTheFloor());
  }

  private static List<Cell> otherWays() {
    return List.of(
        Cell.of("lookup", "lookup from Redis", Task.fromRedis(Reads::lookup)).atTheFloor(),
        Cell.of("async", "getAsync from Redis, 32 at once", Task.fromRedis(Reads::getAsync))
            .threads(2)
            .atTheFloor(),
        // Redisson's map keeps no mark of an absent key in Redis.
        Cell.of("absent", "Absent key, marked in Redis", Task.fromRedis(Reads::absent))
            .between(SEAWALL, JETCACHE, SPRING, ASIDE)
            .atTheFloor(),
        local("local-200", "Local hit", Reads::get).threads(200).atTheFloor(),
        local("local-lookup", "Local lookup", Reads::lookup).atTheFloor(),
        local("local-async", "Local getAsync", Reads::getAsync).atTheFloor(),
        local("local-getall", "Local getAll of 100, by key", stage -> Reads.getAll(stage, 100))
            .atTheFloor(),
        local("local-absent", "Absent key, marked locally", Reads::absent).atTheFloor(),
        annotated("cacheable", "Redis hit", HIT, Application.Style.PLAIN).atTheFloor(),
        annotated("cacheable", "Redis hit", HIT, Application.Style.SYNC).atTheFloor(),
        annotated("cacheable", "Redis hit", HIT, Application.Style.REACTIVE).atTheFloor(),
        annotated("miss-cacheable", "Cold miss", Task.MISS, Application.Style.PLAIN).atLeast(1.2),
        annotated("miss-cacheable", "Cold miss", Task.MISS, Application.Style.SYNC).atLeast(1.2));
  }

  private static List<Cell> otherConditions() {
    return List.of(
        Cell.of("hit-100b", "Redis hit of 100 bytes", HIT).size(Size.SMALL).atLeast(2.5),
        Cell.of("hit-8", "Redis hit", HIT).threads(8).atTheFloor(),
        Cell.of("hit-busy", "Redis hit beside a busy process", HIT).place(Place.BUSY).atTheFloor(),
        Cell.of("hit-delay", "Redis hit, 1 ms each way", HIT).place(Place.DELAYED).atTheFloor(),
        Cell.of("getall-cluster", "getAll of 100 from Cluster, by key", GET_ALL)
            .threads(8)
            .place(Place.CLUSTER)
            .atTheFloor(),
        Cell.of("miss-1", "Cold miss", Task.MISS).threads(1).atLeast(1.2),
        Cell.of("miss-delay", "Cold miss, 1 ms each way", Task.MISS)
            .place(Place.DELAYED)
            .atLeast(1.5),
        Cell.of("invalidate-1", "invalidate", Task.INVALIDATE).threads(1).atLeast(1.1),
        Cell.of("put-1", "put", Task.PUT).threads(1).atLeast(1.1));
  }

  private static Cell.Builder local(String name, String title, Function<Stage, Job> reads) {
    return Cell.of(name, title, Task.fromMemory(reads))
        .threads(8)
        .between(SEAWALL, JETCACHE, REDISSON)
        .columns(SPEED, ALLOCATION);
  }

  private static Cell.Builder annotated(
      String name, String read, Task task, Application.Style style) {
    String kind = style.name().toLowerCase(Locale.ROOT);
    return Cell.of(name + "-" + kind, read + " on a " + kind + " @Cacheable method", task)
        .between(
            new Entrant("Seawall's starter", needs -> Application.onStarter(needs).client(style)),
            new Entrant(
                "Spring Data Redis", needs -> Application.onRedisManager(needs).client(style)));
  }

  /** Finds a cell again in a worker, to which only text can be passed. */
  static Cell named(String name, List<Path> traces) {
    return Stream.of(
            redis(),
            miss(),
            write(),
            replay(traces),
            wide(),
            http(),
            ValueCells.all(),
            FeatureCells.all(),
            FeatureCells.transactions())
        .flatMap(List::stream)
        .filter(cell -> cell.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
