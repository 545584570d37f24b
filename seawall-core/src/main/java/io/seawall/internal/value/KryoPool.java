package io.seawall.internal.value;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A pool of the few Kryo instances that all caches and threads share. Borrowing never blocks: when
 * all are in use, the caller gets a new one for a single use.
 */
final class KryoPool {
  private static final int SIZE =
      Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors());
  private static final AtomicReferenceArray<PooledKryo> SLOTS = new AtomicReferenceArray<>(SIZE);

  private KryoPool() {}

  /**
   * Starts at a slot of the thread's own, so that busy threads stay off each other's cache lines.
   */
  static PooledKryo borrow() {
    int home = (int) Thread.currentThread().getId();
    for (int i = 0; i < SIZE; i++) {
      int slot = (home + i) & (SIZE - 1);
      PooledKryo pooled = SLOTS.get(slot);
      if (pooled == null) {
        pooled = new PooledKryo();
        SLOTS.compareAndSet(slot, null, pooled);
        return pooled;
      } else if (!pooled.inUse.get() && pooled.inUse.compareAndSet(false, true)) {
        return pooled;
      }
    }
    return new PooledKryo();
  }

  /** Exclusive use of a Kryo instance until this is closed. */
  static final class PooledKryo implements AutoCloseable {
    private final AtomicBoolean inUse = new AtomicBoolean(true);
    private SafeKryo kryo = new SafeKryo();

    SafeKryo kryo() {
      return kryo;
    }

    void replaceKryo() {
      kryo = new SafeKryo();
    }

    @Override
    public void close() {
      inUse.setRelease(false);
    }
  }
}
