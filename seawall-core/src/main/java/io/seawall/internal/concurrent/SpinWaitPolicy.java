package io.seawall.internal.concurrent;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts the threads in this JVM that wait for Redis. When there are many for each processor,
 * parking and unparking one costs more than all the rest of a read. Yielding is cheaper, and the
 * reply usually arrives meanwhile. A thread that computes keeps its processor for a whole time
 * slice, though, so one slow yield turns yielding off for a while.
 *
 * <p>Measured on Redis hits with two cores: yielding gains 49% at 64 threads and 75% at 200.
 * Holding a batch back until the woken threads have run gains nothing at 64 threads, and 16% at
 * 200. Beside a busy process neither makes a difference.
 */
public final class SpinWaitPolicy {
  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
  private static final int MANY = 8 * PROCESSORS;

  // A yield is slow if it takes this long for each caller on a processor, within these bounds.
  private static final long SLOW_NANOS_EACH = 100_000;
  private static final long NEVER_SLOW_NANOS = 3_000_000;
  private static final long ALWAYS_SLOW_NANOS = 10_000_000;

  private static final long PAUSE_NANOS = 20_000_000;
  private static final AtomicInteger WAITING = new AtomicInteger();

  /** The threads that have been woken, and wait only for a processor. */
  private static final AtomicInteger WOKEN = new AtomicInteger();

  private static final Queue<Runnable> AFTER_RESUMING = new ConcurrentLinkedQueue<>();
  private static volatile long pausedUntil = System.nanoTime();

  private SpinWaitPolicy() {}

  public static void join() {
    WAITING.incrementAndGet();
  }

  public static void leave() {
    WAITING.decrementAndGet();
  }

  public static void woken() {
    WOKEN.incrementAndGet();
  }

  /** A woken thread runs again. */
  public static void resumed() {
    WOKEN.decrementAndGet();
    runDueTasks();
  }

  /** Whether so many woken threads have yet to run that a further reply would only queue up. */
  public static boolean hasManyWoken() {
    int woken = WOKEN.get();
    return woken > MANY && woken > WAITING.get() / 3;
  }

  /** Runs a short task once most woken threads have resumed, on the thread that finds that so. */
  public static void afterResuming(Runnable task) {
    AFTER_RESUMING.add(task);
    runDueTasks();
  }

  private static void runDueTasks() {
    for (Runnable task; !hasManyWoken() && (task = AFTER_RESUMING.poll()) != null; ) {
      task.run();
    }
  }

  /** Yields, if many threads wait. False if the caller should park. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static boolean tryYield() {
    int waiting = WAITING.get();
    if (waiting < MANY) {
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
