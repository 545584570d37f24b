package io.seawall.benchmarks.capacity;

import static io.seawall.benchmarks.report.Markdown.number;
import static io.seawall.benchmarks.report.Markdown.row;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Seawall;
import io.seawall.benchmarks.capacity.Overload.Measurement;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Holds the adaptive limit against the best of a sweep of fixed ones, then stops the database. */
public final class Capacity {
  private static final double TARGET = 0.8;
  private static final double KNOWN_WITHIN_SECONDS = 3;
  private static final Duration SAMPLE = ofSeconds(8);
  private static final Duration RECOVERY = ofSeconds(10);

  private final StringBuilder table =
      new StringBuilder("### Overload of PostgreSQL\n\n")
          .append(
              row(
                  "Limit",
                  "Sum of the nodes' limits",
                  "Goodput a second",
                  "Of the best fixed limit",
                  "Verdict"))
          .append("|---|--:|--:|--:|---|\n");
  private final RedisServer redis;
  private final Postgres database;
  private final Consumer<String> progress;
  private boolean met = true;

  private Capacity(RedisServer redis, Postgres database, Consumer<String> progress) {
    this.redis = redis;
    this.database = database;
    this.progress = progress;
  }

  /** Hands the table to {@code markdown}, and returns whether every target is met. */
  public static boolean run(boolean quick, Consumer<String> markdown, Consumer<String> progress)
      throws InterruptedException {
    try (RedisServer redis = RedisServer.start();
        Postgres database = new Postgres()) {
      Capacity suite = new Capacity(redis, database, progress);
      suite.overload(quick ? 1 : 10);
      suite.outage();
      markdown.accept(suite.table.toString());
      return suite.met;
    }
  }

  private void overload(int minutes) throws InterruptedException {
    int processors = Runtime.getRuntime().availableProcessors();
    int half = Math.max(1, processors / 2);
    double best = sweep("", List.of(1, 2, 4, 8, 16));
    database.useProcessors(half);
    double bestOnHalf = sweep(", half the processors", List.of(1, 2, 4));
    database.useProcessors(processors);
    try (Overload load = new Overload(redis, database, source -> {})) {
      add("Adaptive, first 20 s of a cold start", load.measure(ofSeconds(20)), best, false);
      for (int minute = 1; minute <= minutes; minute++) {
        Measurement measured = load.measure(Duration.ofMinutes(1));
        if (minute == 1 || minute % 5 == 0) {
          add("Adaptive, minute " + minute, measured, best, true);
        }
      }
      database.useProcessors(half);
      load.measure(RECOVERY);
      add("Adaptive, 10 s after the processors halve", load.measure(SAMPLE), bestOnHalf, true);
      database.useProcessors(processors);
      load.measure(RECOVERY);
      add("Adaptive, 10 s after they double", load.measure(SAMPLE), best, true);
    }
  }

  private double sweep(String condition, List<Integer> limits) throws InterruptedException {
    double best = 0;
    for (int limit : limits) {
      try (Overload load =
          new Overload(
              redis,
              database,
              source -> source.minConcurrentLoads(limit).maxConcurrentLoads(limit))) {
        // The first turn also waits for the JIT compiler and the pool's connections.
        load.measure(ofSeconds(best == 0 && condition.isEmpty() ? 10 : 2));
        Measurement measured = load.measure(SAMPLE);
        best = Math.max(best, measured.goodput());
        add(
            row(
                "Fixed at " + limit + condition,
                number(measured.limit()),
                number(measured.goodput()),
                "",
                ""));
      }
    }
    return best;
  }

  /** Every key has a stale value. Some callers hang in the pool, and the others should not. */
  private void outage() throws InterruptedException {
    ExecutorService callers = Executors.newCachedThreadPool();
    try (Seawall node = Seawall.builder().redis(redis.uri()).build()) {
      GuardedCache<Long, String> rows =
          node.cache("rows", Long.class, String.class)
              .ttl(ofSeconds(1))
              .staleIfError(Duration.ofMinutes(5))
              .build(database::find);
      LongStream.range(0, 100).forEach(rows::get);
      database.stop();
      Thread.sleep(1_500);
      long start = System.nanoTime();
      CompletionService<Lookup<String>> reads = new ExecutorCompletionService<>(callers);
      LongStream.range(0, 100).forEach(id -> reads.submit(() -> rows.lookup(id)));
      for (int i = 0; i < 80; i++) {
        Validity.verify(
            requireNonNull(Futures.getUnchecked(reads.take())).stale(),
            "the answers are stale values");
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      met &= seconds <= KNOWN_WITHIN_SECONDS;
      add(
          "\nWith PostgreSQL stopped, 80 of 100 callers had a stale value after %s s: %s.\n"
              .formatted(number(seconds), verdict(seconds <= KNOWN_WITHIN_SECONDS)));
    } finally {
      callers.shutdownNow();
    }
  }

  private void add(String name, Measurement measured, double best, boolean judged) {
    double ratio = measured.goodput() / best;
    met &= !judged || ratio >= TARGET;
    add(
        row(
            name,
            number(measured.limit()),
            number(measured.goodput()),
            number(ratio) + "x",
            judged ? verdict(ratio >= TARGET) : "not judged"));
  }

  private void add(String text) {
    progress.accept(text.strip());
    table.append(text);
  }

  private static String verdict(boolean holds) {
    return holds ? "met" : "**missed**";
  }
}
