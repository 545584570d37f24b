package io.seawall.internal.model;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The callers in this JVM who wait for Redis. When there are many for each processor, putting each
 * to sleep and waking it costs more than all the rest of a read. Taking turns is cheaper, and the
 * reply usually arrives meanwhile.
 *
 * <p>A thread that computes keeps the processor for its whole time slice, though, and only one that
 * slept may interrupt it. So one slow turn ends the taking of turns for a while.
 */
public final class Crowd {
  private static final int SIZE = 8 * Runtime.getRuntime().availableProcessors();
  private static final long SLOW_TURN_NANOS = 3_000_000;
  private static final long PAUSE_NANOS = 20_000_000;
  private static final AtomicInteger WAITING = new AtomicInteger();

  private static volatile long pausedUntil = System.nanoTime();

  private Crowd() {}

  public static void join() {
    WAITING.incrementAndGet();
  }

  public static void leave() {
    WAITING.decrementAndGet();
  }

  /** Lets the others run, if there is a crowd. False if it is not worth doing again. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static boolean giveWay() {
    if (WAITING.get() < SIZE) {
      return false;
    }
    long start = System.nanoTime();
    if (start - pausedUntil < 0) {
      return false;
    }
    Thread.yield();
    long end = System.nanoTime();
    if (end - start > SLOW_TURN_NANOS) {
      pausedUntil = end + PAUSE_NANOS;
    }
    return true;
  }
}
