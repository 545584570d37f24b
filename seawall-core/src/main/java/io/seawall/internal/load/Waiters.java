package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.time.NodeClock;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;

/**
 * Every caller on a node who waits for another's load or for a permit. Few may wait behind a slow
 * load, or one hung query would block all of the application's threads.
 */
public final class Waiters {
  private static final long SLOW_MILLIS = 1_000;

  /** How a wait ended. */
  enum WaitResult {
    HAPPENED,
    TIMED_OUT,
    TOO_MANY,
    INTERRUPTED,
    CLOSED
  }

  private final class Wait {
    final CompletableFuture<WaitResult> result = new CompletableFuture<>();
    final long deadline;
    final LongSupplier stuckSince;
    boolean slow;

    Wait(long deadline, LongSupplier stuckSince) {
      this.deadline = deadline;
      this.stuckSince = stuckSince;
    }

    /** Called by the waiter before the wait is listed, and by the ticker afterwards. */
    void check(long now) {
      if (closed || now >= deadline) {
        result.complete(closed ? WaitResult.CLOSED : WaitResult.TIMED_OUT);
      } else if (!slow && now - stuckSince.getAsLong() > SLOW_MILLIS) {
        slow = slowSlots.tryAcquire();
        if (slow) {
          result.thenRun(slowSlots::release);
        } else {
          result.complete(WaitResult.TOO_MANY);
        }
      }
    }
  }

  private final NodeClock clock;
  private final Semaphore slowSlots;
  private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Waiters(NodeClock clock, int maxSlowWaiters) {
    this.clock = clock;
    slowSlots = new Semaphore(maxSlowWaiters);
  }

  /**
   * Waits for an event, for no longer than the read's remaining wait.
   *
   * @param stuckSince since when the awaited work has made no progress
   */
  CompletableFuture<WaitResult> await(
      ReadContext<?, ?> context, CompletableFuture<?> event, LongSupplier stuckSince) {
    if (event.isDone()) {
      return completedFuture(WaitResult.HAPPENED);
    }
    long start = clock.now();
    Wait wait = new Wait(start + context.remainingWait(), stuckSince);
    wait.check(start);
    if (!wait.result.isDone()) {
      waits.add(wait);
      wait.result.thenRun(() -> waits.remove(wait));
      event.thenRun(() -> wait.result.complete(WaitResult.HAPPENED));
      context.driver.onInterrupt(() -> wait.result.complete(WaitResult.INTERRUPTED));
      if (closed) {
        wait.result.complete(WaitResult.CLOSED);
      }
    }
    return wait.result.whenComplete((ended, failure) -> context.spendWait(clock.now() - start));
  }

  public int count() {
    return waits.size();
  }

  public void tick(long now) {
    waits.forEach(wait -> wait.check(now));
  }

  public void close() {
    closed = true;
    waits.forEach(wait -> wait.result.complete(WaitResult.CLOSED));
  }
}
