package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Work that one thread starts again and again: not too often, and never twice at once. */
final class PeriodicTask {
  private CompletableFuture<?> current = Futures.done();
  private long startedAt = -NodeClock.FOREVER;

  void runEvery(long intervalMillis, long uptime, Supplier<CompletableFuture<?>> work) {
    if (isIdle() && uptime - startedAt >= intervalMillis) {
      startedAt = uptime;
      current = work.get();
    }
  }

  boolean isIdle() {
    return current.isDone();
  }
}
