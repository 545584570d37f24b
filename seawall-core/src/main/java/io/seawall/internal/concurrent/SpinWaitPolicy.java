package io.seawall.internal.concurrent;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The callers in this JVM who wait for Redis. When there are many for each processor, putting each
 * to sleep and waking it costs more than all the rest of a read. Taking turns is cheaper, and the
 * reply usually arrives meanwhile.
 *
 * <p>A thread that computes keeps the processor for its whole time slice, though, and only one that
 * slept may interrupt it. So one slow turn ends the taking of turns for a while.
 */
public final class SpinWaitPolicy {
  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
  private static final int SIZE = 8 * PROCESSORS;

  // A turn is slow if it takes this long for each caller on a processor, within these bounds.
  private static final long SLOW_NANOS_EACH = 100_000;
  private static final long NEVER_SLOW_NANOS = 3_000_000;
  private static final long ALWAYS_SLOW_NANOS = 10_000_000;

  private static final long PAUSE_NANOS = 20_000_000;
  private static final AtomicInteger WAITING = new AtomicInteger();

  /** The callers who have their answer, and wait only for a processor. */
  private static final AtomicInteger ANSWERED = new AtomicInteger();

  private static final Queue<Runnable> ONCE_CALM = new ConcurrentLinkedQueue<>();
  private static volatile long pausedUntil = System.nanoTime();

  private SpinWaitPolicy() {}

  public static void join() {
    WAITING.incrementAndGet();
  }

  public static void leave() {
    WAITING.decrementAndGet();
  }

  public static void answered() {
    ANSWERED.incrementAndGet();
  }

  /** An answered caller runs again. */
  public static void resumed() {
    ANSWERED.decrementAndGet();
    catchUp();
  }

  /** Whether so many answered callers have yet to run that a further answer would only queue up. */
  public static boolean isStirring() {
    int answered = ANSWERED.get();
    return answered > SIZE && answered > WAITING.get() / 3;
  }

  /** Runs a brief task as soon as the crowd is not stirring, on whichever thread finds it so. */
  public static void onceCalm(Runnable task) {
    ONCE_CALM.add(task);
    catchUp();
  }

  private static void catchUp() {
    for (Runnable task; !isStirring() && (task = ONCE_CALM.poll()) != null; ) {
      task.run();
    }
  }

  /** Lets the others run, if there is a crowd. False if it is not worth doing again. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static boolean giveWay() {
    int waiting = WAITING.get();
    if (waiting < SIZE) {
      return false;
    }
    long start = System.nanoTime();
    if (start - pausedUntil < 0) {
      return false;
    }
    Thread.yield();
    long end = System.nanoTime();
    long slow = Math.min(SLOW_NANOS_EACH * waiting / PROCESSORS, ALWAYS_SLOW_NANOS);
    if (end - start > Math.max(slow, NEVER_SLOW_NANOS)) {
      pausedUntil = end + PAUSE_NANOS;
    }
    return true;
  }
}
