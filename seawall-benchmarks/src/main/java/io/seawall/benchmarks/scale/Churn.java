package io.seawall.benchmarks.scale;

import static io.seawall.benchmarks.report.Markdown.number;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A fleet under a steady stream of invalidations, all of which every node must hear of. */
final class Churn implements AutoCloseable {
  /** Never written, so a node drops its copy only when it has lost track of the log. */
  private static final String CANARY = "canary";

  private static final int LOG_RECORDS = 16_384;
  private static final int LOG_BYTES = 8 << 20;

  private final Nodes nodes = new Nodes();
  private final List<Seawall> fleet;
  private final List<GuardedCache<String, String>> caches;
  private final Samples lags = new Samples();
  private final Samples follows = new Samples();

  private Churn(int size) {
    fleet = Stream.generate(nodes::start).limit(size).toList();
    caches = fleet.stream().map(node -> Nodes.cache(node, "rows").build(Nodes::value)).toList();
    caches.forEach(cache -> cache.get(CANARY));
    Validity.verify(lostTrack() == 0, "every node holds a copy at the start");
  }

  static Section section(Effort effort) throws InterruptedException {
    Section table =
        new Section(
            "A fleet under invalidations",
            "Nodes",
            "Asked, a second",
            "Reached",
            "Redis CPU, % of a core",
            "Nodes' CPU, % of a core",
            "Redis CPU for each, microseconds",
            "Records a second",
            "The log holds, s",
            "Log lag, ms: median, longest",
            "Following, ms: median, longest",
            "Nodes that lost track",
            "Verdict");
    for (int[] load : new int[][] {{4, 2_000}, {4, 20_000}, {40, 2_000}, {40, 20_000}}) {
      try (Churn churn = new Churn(load[0] / Math.min(effort.shrink(), 2))) {
        churn.addTo(table, load[1] / effort.shrink(), effort.window());
      }
    }
    return table;
  }

  private void addTo(Section table, int perSecond, Duration window) throws InterruptedException {
    Invalidations stream = new Invalidations(caches, perSecond);
    Thread.sleep(window.toMillis() / 2);
    RedisLoad before = RedisLoad.totals(nodes);
    long answeredBefore = stream.answered();
    long headBefore = log("head");
    long cpuBefore = cpuMillis();
    watch(window);
    RedisLoad used = RedisLoad.totals(nodes).less(before);
    double reached = (double) (stream.answered() - answeredBefore) / used.seconds();
    double records = (double) (log("head") - headBefore) / used.seconds();
    double cpu = (double) (cpuMillis() - cpuBefore) / used.seconds();
    double recordBytes = (double) log("bytes") / (double) (log("head") - log("tail") + 1);
    stream.stop();
    awaitCaughtUp();
    double redisCpu = used.eachSecond().cpuMillis();
    long lost = lostTrack();
    table.row(
        number(fleet.size()),
        number(perSecond),
        number(reached),
        number(redisCpu / 10),
        number(cpu / 10),
        number(1_000 * redisCpu / reached),
        number(records),
        number(Math.min(LOG_RECORDS, LOG_BYTES / recordBytes) / records),
        number(lags.median()) + ", " + number(lags.highest()),
        number(follows.median()) + ", " + number(follows.highest()),
        Long.toString(lost),
        table.verdict(reached >= 0.95 * perSecond && follows.highest() <= 1_000 && lost == 0));
  }

  private void watch(Duration window) throws InterruptedException {
    long start = System.nanoTime();
    for (int i = 0; System.nanoTime() - start < window.toNanos(); i++) {
      fleet.forEach(node -> lags.add((double) node.status().logLag().toMillis()));
      follows.add(
          Follower.millisToFollow(
              caches.get(i % caches.size()), caches.get((i + 1) % caches.size()), "probe-" + i));
      Thread.sleep(20);
    }
  }

  /** A node that is behind has yet to find out whether the log still holds what it missed. */
  private void awaitCaughtUp() {
    long since = System.nanoTime();
    Nodes.await(
        "every node has read the log to its end",
        () ->
            fleet.stream()
                .allMatch(node -> node.status().logLag().toNanos() < System.nanoTime() - since));
  }

  private long lostTrack() {
    return caches.stream().filter(cache -> !Follower.isLocal(cache, CANARY)).count();
  }

  private long log(String field) {
    return Long.parseLong(
        Objects.requireNonNull(nodes.redis.text("HGET", Nodes.NAMESPACE + ":#log", field)));
  }

  private static long cpuMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }

  @Override
  public void close() {
    nodes.close();
  }
}
