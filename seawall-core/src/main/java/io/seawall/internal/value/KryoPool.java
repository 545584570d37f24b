package io.seawall.internal.value;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Lends out the few Kryo instances that all caches and threads share. Nobody waits: when all are
 * lent, the caller gets one for a single use.
 */
final class KryoPool {
  private static final int SIZE =
      Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors());
  private static final AtomicReferenceArray<Loan> SLOTS = new AtomicReferenceArray<>(SIZE);

  private KryoPool() {}

  /**
   * Starts at a slot of the thread's own, so that busy threads stay off each other's cache lines.
   */
  static Loan borrow() {
    int home = (int) Thread.currentThread().getId();
    for (int i = 0; i < SIZE; i++) {
      int slot = (home + i) & (SIZE - 1);
      Loan loan = SLOTS.get(slot);
      if (loan == null) {
        loan = new Loan();
        SLOTS.compareAndSet(slot, null, loan);
        return loan;
      } else if (!loan.lent.get() && loan.lent.compareAndSet(false, true)) {
        return loan;
      }
    }
    return new Loan();
  }

  /** The sole use of a graph until it is closed. */
  static final class Loan implements AutoCloseable {
    private final AtomicBoolean lent = new AtomicBoolean(true);
    private SafeKryo graph = new SafeKryo();

    SafeKryo graph() {
      return graph;
    }

    void replaceGraph() {
      graph = new SafeKryo();
    }

    @Override
    public void close() {
      lent.setRelease(false);
    }
  }
}
