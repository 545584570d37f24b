package io.seawall.benchmarks.scale;

import static io.seawall.benchmarks.report.Markdown.number;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** How long news takes from one node to another, beside what the guarantees promise. */
final class Delays implements AutoCloseable {
  private static final int PAUSE_MILLIS = 20;

  /** Slow loads overlap, so that there are as many samples of them. */
  private static final int LOADS_AT_ONCE = 1_000;

  private final Nodes nodes = new Nodes();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final GuardedCache<String, String> here = start();
  private final GuardedCache<String, String> there = start();

  static Section section(Effort effort) throws InterruptedException {
    Section table =
        new Section(
            "Delays between two nodes",
            "Delay, ms",
            "Samples",
            "Median",
            "p99",
            "Longest",
            "Promised",
            "Verdict");
    long samples = effort.window().toMillis() / PAUSE_MILLIS;
    try (Delays delays = new Delays()) {
      delays.waits(10, samples / 2);
      delays.follows(samples / 2);
      Samples follows = delays.follows(samples);
      boolean kept = follows.median() <= 10 && follows.highest() <= 1_000;
      add(
          table,
          "Following an invalidation",
          follows,
          "median 10, longest 1,000",
          table.verdict(kept));
      for (int load : new int[] {20, 200, 2_000}) {
        Samples waits = delays.waits(load, samples);
        double promised = 10 + 0.05 * load;
        String what = "A waiter, after a load of %s ms".formatted(number(load));
        String verdict = table.verdictOnTime(effort, waits.percentile(99) <= promised);
        add(table, what, waits, "p99 " + number(promised), verdict);
      }
    }
    return table;
  }

  private static void add(
      Section table, String what, Samples millis, String promised, String verdict) {
    table.row(
        what,
        number(millis.count()),
        number(millis.median()),
        number(millis.percentile(99)),
        number(millis.highest()),
        promised,
        verdict);
  }

  private GuardedCache<String, String> start() {
    Seawall node =
        nodes.start(
            Seawall.builder()
                .maxSlowWaiters(LOADS_AT_ONCE)
                .source("default", source -> source.maxConcurrentLoads(LOADS_AT_ONCE)));
    return Nodes.cache(node, "rows").build(Nodes::value);
  }

  private Samples follows(long count) throws InterruptedException {
    Samples millis = new Samples();
    for (int i = 0; i < count; i++) {
      pause();
      millis.add(Follower.millisToFollow(here, there, UUID.randomUUID().toString()));
    }
    return millis;
  }

  private Samples waits(int loadMillis, long count) throws InterruptedException {
    List<CompletableFuture<Double>> waits = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      pause();
      waits.add(waitFor(UUID.randomUUID().toString(), loadMillis));
    }
    Samples millis = new Samples();
    waits.forEach(wait -> millis.add(wait.join()));
    return millis;
  }

  /** From the loader's end to the answer on the other node, which asks during the first half. */
  private CompletableFuture<Double> waitFor(String key, int loadMillis) {
    CompletableFuture<Void> asking = new CompletableFuture<>();
    CompletableFuture<Long> loaded = new CompletableFuture<>();
    long askAfter = ThreadLocalRandom.current().nextLong(MILLISECONDS.toMicros(loadMillis) / 2);
    here.getAsync(
        key,
        (same, control) -> {
          timer.schedule(() -> asking.complete(null), askAfter, MICROSECONDS);
          timer.schedule(() -> loaded.complete(System.nanoTime()), loadMillis, MILLISECONDS);
          return loaded.thenApply(at -> "loaded here");
        });
    return asking
        .thenCompose(now -> there.getAsync(key))
        .thenApply(
            value -> {
              Validity.verify("loaded here".equals(value), "the waiter shared the load");
              return (System.nanoTime() - loaded.join()) / 1e6;
            })
        .orTimeout(1, TimeUnit.MINUTES);
  }

  /** Of random length, so that the samples fall anywhere between a node's ticks and polls. */
  private static void pause() throws InterruptedException {
    Thread.sleep(ThreadLocalRandom.current().nextInt(2 * PAUSE_MILLIS));
  }

  @Override
  public void close() {
    timer.shutdown();
    nodes.close();
  }
}
