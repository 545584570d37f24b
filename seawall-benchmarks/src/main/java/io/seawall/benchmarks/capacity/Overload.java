package io.seawall.benchmarks.capacity;

import com.google.common.util.concurrent.Uninterruptibles;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SourceSettings;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Four nodes whose callers read new keys without pause, far more than the database can load. */
final class Overload implements AutoCloseable {
  static final int NODES = 4;
  static final int CALLERS_PER_NODE = 50;

  private final List<Seawall> nodes = new ArrayList<>();
  private final List<Thread> callers = new ArrayList<>();
  private final AtomicLong keys = new AtomicLong();
  private final LongAdder answers = new LongAdder();
  private volatile boolean closed;

  /**
   * What a span of time showed.
   *
   * @param goodput values returned in a second
   * @param limit the mean of the nodes' limits, summed
   */
  record Measurement(double goodput, double limit) {}

  Overload(RedisServer redis, Postgres database, Consumer<SourceSettings> limits) {
    String namespace = "n" + UUID.randomUUID();
    for (int i = 0; i < NODES; i++) {
      Seawall node =
          Seawall.builder()
              .redis(RedisSettings.of(redis.uri()).timeout(Duration.ofSeconds(5)))
              .namespace(namespace)
              .source("default", limits)
              .build();
      nodes.add(node);
      GuardedCache<Long, String> rows =
          node.cache("rows", Long.class, String.class).build(database::find);
      Stream.generate(() -> new Thread(() -> read(rows)))
          .limit(CALLERS_PER_NODE)
          .forEach(callers::add);
    }
    callers.forEach(Thread::start);
  }

  Measurement measure(Duration time) throws InterruptedException {
    long before = answers.sum();
    long start = System.nanoTime();
    IntSummaryStatistics limit = new IntSummaryStatistics();
    while (System.nanoTime() - start < time.toNanos()) {
      Thread.sleep(100);
      limit.accept(nodes.stream().mapToInt(node -> node.status().sources().get(0).limit()).sum());
    }
    return new Measurement(
        (answers.sum() - before) * 1e9 / (System.nanoTime() - start), limit.getAverage());
  }

  private void read(GuardedCache<Long, String> rows) {
    while (!closed) {
      try {
        Validity.verify(rows.get(keys.incrementAndGet()) != null, "every row exists");
        answers.increment();
      } catch (RuntimeException failedOrRejected) {
        // A client does not retry at once.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    nodes.forEach(Seawall::close);
    callers.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
