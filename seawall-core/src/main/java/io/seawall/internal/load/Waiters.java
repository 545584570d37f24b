package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.time.NodeClock;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongPredicate;

/**
 * Every caller on a node who waits for another's load or for a permit. Few may wait behind a slow
 * load, or one hung query would block all of the application's threads.
 */
public final class Waiters {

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
    final LongPredicate givesUp;
    final LongPredicate isStalled;
    boolean slow;

    Wait(long deadline, LongPredicate givesUp, LongPredicate isStalled) {
      this.deadline = deadline;
      this.givesUp = givesUp;
      this.isStalled = isStalled;
    }

    /** Called by the waiter before the wait is listed, and by the ticker afterwards. */
    void check(long now) {
      if (closed || now >= deadline || givesUp.test(now)) {
        result.complete(closed ? WaitResult.CLOSED : WaitResult.TIMED_OUT);
      } else if (!slow && isStalled.test(now)) {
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
   * @param givesUp whether the caller stops waiting at a given time
   * @param isStalled whether the awaited work has made no progress for too long, at a given time
   */
  CompletableFuture<WaitResult> await(
      ReadContext<?, ?> context,
      CompletableFuture<?> event,
      LongPredicate givesUp,
      LongPredicate isStalled) {
    if (event.isDone()) {
      return completedFuture(WaitResult.HAPPENED);
    }
    long start = clock.now();
    // An asynchronous caller holds no thread.
    Wait wait =
        new Wait(
            start + context.remainingWait(),
            givesUp,
            context.driver instanceof AsyncDriver ? now -> false : isStalled);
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
    return wait.result.whenComplete(
        (ended, failure) ->
            context.spendWait(
                ended == WaitResult.TIMED_OUT ? context.remainingWait() : clock.now() - start));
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
