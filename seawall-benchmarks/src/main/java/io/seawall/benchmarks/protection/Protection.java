package io.seawall.benchmarks.protection;

import io.seawall.cli.contender.Contenders;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.Redis;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.storm.Storms;
import io.seawall.cli.storm.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs each storm on Seawall and on every peer. */
public final class Protection {
  /** A stack trace for each failed read would slow a peer down, and bury the progress. */
  private static final List<String> LOGGERS =
      List.of(
          "com.alicp",
          "org.redisson",
          "org.springframework",
          "io.lettuce",
          "io.netty",
          "io.seawall");

  private static final Duration LIMIT = Duration.ofSeconds(15);
  private static final Duration OVERLOAD_LIMIT = Duration.ofSeconds(50);
  private static final Duration QUICK_LIMIT = Duration.ofSeconds(4);
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  private Protection() {}

  /** The storms of a full or a quick run. */
  public static List<Storm> storms(boolean quick) {
    return quick ? Storms.brief() : Storms.all(Trace.generated());
  }

  /**
   * Hands the table to {@code markdown}, and returns whether every target was met.
   *
   * @param names of the storms to run, or none for all
   */
  public static boolean run(
      boolean quick,
      List<String> names,
      Arrivals arrivals,
      Consumer<String> markdown,
      Consumer<String> progress)
      throws InterruptedException {
    LOGGERS.forEach(name -> System.setProperty("org.slf4j.simpleLogger.log." + name, "off"));
    List<Storm> storms = storms(quick);
    List<Standing> standings = new ArrayList<>();
    try (Database database = Database.embedded()) {
      Drill drill = new Drill(Redis.ownServers(), database, arrivals, progress);
      if (!quick) {
        // The drill's own rehearsal has no limit. The last storm, a replay, warms as well.
        standing(drill, storms.get(storms.size() - 1), WARM_UP);
      }
      for (Storm storm : storms) {
        if (names.isEmpty() || names.contains(storm.name())) {
          Duration limit = storm.name().equals(Storms.OVERLOAD) ? OVERLOAD_LIMIT : LIMIT;
          standings.add(standing(drill, storm, quick ? QUICK_LIMIT : limit));
        }
      }
    }
    markdown.accept(Standing.table(standings) + "Arrivals were " + arrivals + ".\n");
    return standings.stream().allMatch(Standing::isMet);
  }

  static Standing standing(Drill drill, Storm storm, Duration limit) throws InterruptedException {
    List<Contender> drilled = new ArrayList<>(Contenders.of(storm));
    boolean merges = drilled.remove(Contenders.MERGED);
    Score seawall = score(drill, storm, limit, drilled.get(drilled.size() - 1));
    Score merged = merges ? score(drill, storm, limit, Contenders.MERGED) : null;
    List<Score> peers = new ArrayList<>();
    for (Contender peer : peers(storm)) {
      peers.add(score(drill, storm, limit, peer));
    }
    return new Standing(storm.name(), seawall, merged, peers);
  }

  private static Score score(Drill drill, Storm storm, Duration limit, Contender contender)
      throws InterruptedException {
    TimedWrites timed = new TimedWrites(contender);
    StormResult result = drill.run(new Bounded(storm, limit), List.of(timed));
    return Score.of(result.runs().get(0), timed.slowestMillis());
  }

  /** Where Seawall gets a filter, so does every peer that has one. */
  static List<Contender> peers(Storm storm) {
    boolean filtered = storm.name().equals(Storms.PENETRATION);
    String extra = filtered ? " + filter" : "";
    return List.of(
        new JetCachePeer(),
        new RedissonPeer("Redisson" + extra, LoadingMap::new, filtered),
        new SpringPeer("Spring Data Redis", false),
        new SpringPeer("Spring Data Redis, locking", true),
        new RedissonPeer("Cache-aside + lock" + extra, LockedAside::new, filtered));
  }
}
