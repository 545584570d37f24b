package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import java.sql.SQLException;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * A contender whose slowest invalidation is kept. A read is stale only once the invalidation has
 * returned, so a cache can avoid stale reads by holding the writer up.
 */
final class TimedWrites implements Contender {
  private final Contender contender;
  private final LongAccumulator slowestNanos = new LongAccumulator(Math::max, 0);

  TimedWrites(Contender contender) {
    this.contender = contender;
  }

  /** Zero if nothing was written. */
  double slowestMillis() {
    return slowestNanos.doubleValue() / 1e6;
  }

  @Override
  public String name() {
    return contender.name();
  }

  @Override
  public Node start(Setup setup) {
    Node node = contender.start(setup);
    return new Node() {
      @Override
      public void invalidate(String key) {
        long start = System.nanoTime();
        node.invalidate(key);
        slowestNanos.accumulate(System.nanoTime() - start);
      }

      @Override
      public void write(String key, Change change) throws SQLException {
        node.write(key, change);
      }

      @Override
      public long refreshes() {
        return node.refreshes();
      }

      @Override
      public long letThrough() {
        return node.letThrough();
      }

      @Override
      public @Nullable Row get(String key) throws Exception {
        return node.get(key);
      }

      @Override
      public boolean admit(String caller) {
        return node.admit(caller);
      }

      @Override
      public void awaitReady() throws InterruptedException {
        node.awaitReady();
      }

      @Override
      public void close() {
        node.close();
      }
    };
  }
}
