package io.seawall.internal.engine;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's threads, shared by all its caches. */
final class Threads {
  static final long TICK_MILLIS = 10;

  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
  private static final long IDLE_SECONDS = 30;
  private static final int WIDTH = Math.max(4, Runtime.getRuntime().availableProcessors());

  /** Advances the clock and enforces deadlines. Runs nothing that can take long. */
  final ScheduledThreadPoolExecutor ticker = new ScheduledThreadPoolExecutor(1, named("ticker"));

  /** Looks after the connections and follows the change log. */
  final ScheduledThreadPoolExecutor link = new ScheduledThreadPoolExecutor(1, named("link"));

  /** Judges the node, and tells the others of it. */
  final ScheduledThreadPoolExecutor monitor = new ScheduledThreadPoolExecutor(1, named("monitor"));

  /** Runs the steps of asynchronous calls, except for their loaders. */
  final ThreadPoolExecutor steps = fixed(WIDTH, "step");

  /**
   * Completes the futures that callers hold. What they chain to those may block, and must not hold
   * up the steps; if it joins another future, the pool adds a thread meanwhile.
   */
  final ForkJoinPool callbacks =
      new ForkJoinPool(
          WIDTH,
          Threads::callbackThread,
          null,
          true,
          0,
          256,
          WIDTH,
          full -> true,
          1,
          TimeUnit.SECONDS);

  /** Builds and shares filters. */
  final ThreadPoolExecutor filters = fixed(4, "filter");

  final ThreadPoolExecutor warmUps = fixed(4, "warm-up");

  /** Runs loaders that have no caller's thread. Each has a permit, which bounds their number. */
  final ThreadPoolExecutor loaders =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          named("loader"));

  private final List<Future<?>> chores = new CopyOnWriteArrayList<>();

  void everyTick(ScheduledExecutorService thread, Runnable chore) {
    every(TICK_MILLIS, thread, chore);
  }

  void every(long millis, ScheduledExecutorService thread, Runnable chore) {
    Runnable unstoppable =
        () -> {
          try {
            chore.run();
          } catch (RuntimeException | Error e) {
            LOG.error("A background task of Seawall failed, and will run again", e);
          }
        };
    chores.add(thread.scheduleWithFixedDelay(unstoppable, 0, millis, TimeUnit.MILLISECONDS));
  }

  void stopChores() {
    chores.forEach(chore -> chore.cancel(false));
  }

  /**
   * Lets every thread end as soon as it is idle. A shutdown would refuse the remaining steps of
   * calls that are under way, and their callers would wait for ever.
   */
  void retire() {
    stopChores();
    for (ThreadPoolExecutor pool :
        List.of(ticker, link, monitor, steps, filters, warmUps, loaders)) {
      pool.purge();
      pool.setKeepAliveTime(1, TimeUnit.MILLISECONDS);
      pool.allowCoreThreadTimeOut(true);
    }
  }

  private static ThreadPoolExecutor fixed(int count, String job) {
    var pool =
        new ThreadPoolExecutor(
            count, count, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(job));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static ForkJoinWorkerThread callbackThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
    thread.setName("seawall-callback");
    return thread;
  }

  /** A new thread does not inherit the thread-local state of whichever caller caused it. */
  static ThreadFactory named(String job) {
    return task -> {
      Thread thread = new Thread(null, task, "seawall-" + job, 0, false);
      thread.setDaemon(true);
      return thread;
    };
  }
}
