package io.seawall.cli.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Independent arrivals: a Poisson process, served by a fixed number of threads. While all of them
 * are busy, arrivals queue in order.
 */
final class ArrivalSchedule {
  static final int THREADS = 1_000;

  /** A queue that a cache never works off would otherwise make a storm last for minutes. */
  private static final Duration LONGEST_QUEUE_TIME = Duration.ofSeconds(5);

  /** The seed is fixed, so that every contender gets the same schedule. */
  private final SplittableRandom seeds = new SplittableRandom(1);

  private final ThreadPoolExecutor threads;
  private final double meanGapNanos;

  ArrivalSchedule(int perSecond, int threadCount) {
    meanGapNanos = 1e9 / perSecond;
    threads =
        new ThreadPoolExecutor(threadCount, threadCount, 0, SECONDS, new LinkedBlockingQueue<>());
    // Else the first reads would be charged for starting their threads.
    threads.prestartAllCoreThreads();
  }

  /** Throws if the read has queued for so long that its caller has left. */
  static void checkStillWanted(long arrivalNanos, long nowNanos) {
    if (nowNanos - arrivalNanos > LONGEST_QUEUE_TIME.toNanos()) {
      throw new IllegalStateException(
          "no thread was free for " + LONGEST_QUEUE_TIME.toSeconds() + " s");
    }
  }

  /** Reads arrive, at least one, while the condition holds. The task ends when all have ended. */
  Stage.Task arriving(BooleanSupplier condition, Callers.Read read) {
    SplittableRandom random = seeds.split();
    return () -> {
      Semaphore ended = new Semaphore(0);
      int arrived = 0;
      long next = System.nanoTime();
      do {
        // From the last scheduled time and not from now, so that a late start drops no arrival.
        next += (long) (random.nextExponential() * meanGapNanos);
        long arrival = next;
        int caller = random.nextInt(Stage.CALLERS);
        sleepUntil(arrival);
        threads.execute(
            () -> {
              try {
                read.run(caller, arrival);
              } finally {
                ended.release();
              }
            });
        arrived++;
      } while (condition.getAsBoolean());
      ended.acquire(arrived);
    };
  }

  void stop() throws InterruptedException {
    threads.shutdownNow();
    threads.awaitTermination(10, SECONDS);
  }

  private static void sleepUntil(long nanos) throws InterruptedException {
    do {
      LockSupport.parkNanos(nanos - System.nanoTime());
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    } while (nanos - System.nanoTime() > 0);
  }
}
