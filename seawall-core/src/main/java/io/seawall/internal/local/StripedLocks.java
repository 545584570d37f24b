package io.seawall.internal.local;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * Locks that keep a store into the local tier apart from a removal of the same key. Each also
 * counts its removals. One set serves all caches of a node.
 */
final class StripedLocks {
  private static final int COUNT = 4_096;

  private final Stripe[] stripes = Stream.generate(Stripe::new).limit(COUNT).toArray(Stripe[]::new);

  static final class Stripe {
    final ReentrantLock lock = new ReentrantLock();
    private final AtomicInteger removals = new AtomicInteger();

    int removals() {
      return removals.get();
    }

    void runAsRemoval(Runnable action) {
      lock.lock();
      try {
        removals.incrementAndGet();
        action.run();
      } finally {
        lock.unlock();
      }
    }
  }

  Stripe of(long fingerprint) {
    return stripes[(int) (fingerprint >>> 32) & (COUNT - 1)];
  }

  /** Waits out every store that is under way, and counts a removal for every key. */
  void fence() {
    for (Stripe stripe : stripes) {
      stripe.runAsRemoval(() -> {});
    }
  }
}
