package io.seawall.benchmarks.scale;

import io.seawall.GuardedCache;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** A steady stream of invalidations, each of a new key, which the nodes make in turn. */
final class Invalidations {
  /** If Redis falls behind, the stream slows down, as one of blocked callers would. */
  private static final int MOST_UNANSWERED = 2_000;

  private final Semaphore room = new Semaphore(MOST_UNANSWERED);
  private final LongAdder answered = new LongAdder();
  private final Thread thread;
  private volatile boolean stopped;

  Invalidations(List<GuardedCache<String, String>> caches, int perSecond) {
    thread = new Thread(() -> send(caches, perSecond), "invalidations");
    thread.start();
  }

  long answered() {
    return answered.sum();
  }

  void stop() throws InterruptedException {
    stopped = true;
    thread.join();
    room.acquire(MOST_UNANSWERED);
  }

  private void send(List<GuardedCache<String, String>> caches, int perSecond) {
    long nanosApart = 1_000_000_000L / perSecond;
    long due = System.nanoTime();
    for (int sent = 0; !stopped; sent++) {
      // A short delay is made up for. Making up for a long one would exceed the rate for long.
      due = Math.max(due + nanosApart, System.nanoTime() - MOST_UNANSWERED * nanosApart);
      LockSupport.parkNanos(due - System.nanoTime());
      room.acquireUninterruptibly();
      caches
          .get(sent % caches.size())
          .invalidateAsync("product-" + sent)
          .thenRun(answered::increment)
          .whenComplete((done, failure) -> room.release());
    }
  }
}
