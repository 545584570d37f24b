package io.seawall.internal.concurrent;

import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Asynchronous work that one thread starts at an interval, and never twice at once. */
public final class PeriodicTask {
  private CompletableFuture<?> current = Futures.done();
  private long startedAt = -NodeClock.FOREVER;

  public void runEvery(long intervalMillis, long uptime, Supplier<CompletableFuture<?>> work) {
    if (isIdle() && uptime - startedAt >= intervalMillis) {
      startedAt = uptime;
      current = Futures.watched(work.get());
    }
  }

  public boolean isIdle() {
    return current.isDone();
  }
}
