package io.seawall.internal.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Bounds the bytes that asynchronous work holds while it is under way. It never blocks. */
public final class ByteBudget {
  public final long limit;
  private long used;

  ByteBudget(long limit) {
    this.limit = limit;
  }

  /** Starts the work if it fits, or if no other is under way. Otherwise starts the alternative. */
  public <T> CompletableFuture<T> start(
      long bytes, Supplier<CompletableFuture<T>> work, Supplier<CompletableFuture<T>> alternative) {
    return tryTake(bytes)
        ? Futures.attempt(work).whenComplete((result, failure) -> giveBack(bytes))
        : alternative.get();
  }

  /** Forgets the work that is under way, which may never end. */
  public synchronized void reset() {
    used = 0;
  }

  private synchronized boolean tryTake(long bytes) {
    boolean fits = used == 0 || used + bytes <= limit;
    used += fits ? bytes : 0;
    return fits;
  }

  private synchronized void giveBack(long bytes) {
    used = Math.max(0, used - bytes);
  }
}
