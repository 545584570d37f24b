package io.seawall.internal.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * An exact count for the hottest paths. An atomic instruction makes the processor finish one read
 * of the cache before it starts on the next, so a thread that owns a cell counts without one.
 * Threads that find their cell taken share a {@link LongAdder}.
 */
public final class Tally {
  private static final int CELLS = 64;

  /** The two numbers lie in the middle of a cell, so that no other shares their cache line. */
  private static final int CELL_LENGTH = 16;

  private static final int OWNER = 7;
  private static final int COUNT = 8;
  private static final VarHandle NUMBER = MethodHandles.arrayElementVarHandle(long[].class);

  private final AtomicReferenceArray<long[]> cells = new AtomicReferenceArray<>(CELLS);
  private final LongAdder shared = new LongAdder();

  /** Returns a ticket: a number that differs from this thread's last, at no further cost. */
  public int increment() {
    long thread = Thread.currentThread().getId();
    int place = (int) thread & (CELLS - 1);
    long[] cell = cells.getPlain(place);
    if (cell == null || cell[OWNER] != thread) {
      return incrementShared(thread, place);
    }
    long count = cell[COUNT] + 1;
    NUMBER.setOpaque(cell, COUNT, count);
    return (int) count;
  }

  public long sum() {
    long sum = shared.sum();
    for (int place = 0; place < CELLS; place++) {
      long[] cell = cells.get(place);
      sum += cell == null ? 0 : (long) NUMBER.getOpaque(cell, COUNT);
    }
    return sum;
  }

  private int incrementShared(long thread, int place) {
    shared.increment();
    if (cells.get(place) == null) {
      long[] own = new long[CELL_LENGTH];
      own[OWNER] = thread;
      cells.compareAndSet(place, null, own);
    }
    return ThreadLocalRandom.current().nextInt();
  }
}
