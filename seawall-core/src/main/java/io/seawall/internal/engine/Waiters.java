package io.seawall.internal.engine;

import io.seawall.internal.time.NodeClock;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;

/**
 * Every caller on a node who waits for another's load or for a permit. Few may wait behind a slow
 * load, or one hung query would tie up all of the application's threads.
 */
final class Waiters {
  static final long SLOW_MILLIS = 1_000;

  /** How a wait ended. */
  enum Verdict {
    HAPPENED,
    TIMED_OUT,
    TOO_MANY,
    INTERRUPTED,
    CLOSED
  }

  private final class Wait {
    final CompletableFuture<Verdict> verdict = new CompletableFuture<>();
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
        verdict.complete(closed ? Verdict.CLOSED : Verdict.TIMED_OUT);
      } else if (!slow && now - stuckSince.getAsLong() > SLOW_MILLIS) {
        slow = slowPlaces.tryAcquire();
        if (slow) {
          verdict.thenRun(slowPlaces::release);
        } else {
          verdict.complete(Verdict.TOO_MANY);
        }
      }
    }
  }

  final int slowLimit;
  private final NodeClock clock;
  private final Semaphore slowPlaces;
  private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Waiters(NodeClock clock, int slowLimit) {
    this.clock = clock;
    this.slowLimit = slowLimit;
    slowPlaces = new Semaphore(slowLimit);
  }

  /** Completing the returned future ends the wait. */
  CompletableFuture<Verdict> await(
      CompletableFuture<?> event, long deadline, LongSupplier stuckSince) {
    Wait wait = new Wait(deadline, stuckSince);
    wait.check(clock.now());
    if (!wait.verdict.isDone()) {
      waits.add(wait);
      wait.verdict.thenRun(() -> waits.remove(wait));
      event.thenRun(() -> wait.verdict.complete(Verdict.HAPPENED));
      if (closed) {
        wait.verdict.complete(Verdict.CLOSED);
      }
    }
    return wait.verdict;
  }

  int count() {
    return waits.size();
  }

  void tick(long now) {
    waits.forEach(wait -> wait.check(now));
  }

  void close() {
    closed = true;
    waits.forEach(wait -> wait.verdict.complete(Verdict.CLOSED));
  }
}
