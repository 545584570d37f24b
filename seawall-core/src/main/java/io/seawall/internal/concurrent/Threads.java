package io.seawall.internal.concurrent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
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
import java.util.function.Supplier;

/** A node's threads, shared by all its caches. */
public final class Threads {
  public static final long TICK_MILLIS = 10;

  private static final long IDLE_SECONDS = 30;
  private static final int POOL_SIZE = Math.max(4, Runtime.getRuntime().availableProcessors());

  /** Enforces deadlines. Runs nothing that can take long. */
  public final ScheduledThreadPoolExecutor ticker =
      new ScheduledThreadPoolExecutor(1, named("ticker"));

  /** Maintains the connections and follows the change log. */
  public final ScheduledThreadPoolExecutor link = new ScheduledThreadPoolExecutor(1, named("link"));

  /** Checks the alert rules, and publishes the node's report. */
  public final ScheduledThreadPoolExecutor monitor =
      new ScheduledThreadPoolExecutor(1, named("monitor"));

  /** Runs the steps of asynchronous calls, except for their loaders. */
  public final ThreadPoolExecutor steps = fixed(POOL_SIZE, "step");

  /**
   * Completes the futures that callers hold. What they chain to those may block, and must not delay
   * the steps; if it joins another future, the pool adds a thread meanwhile.
   */
  public final Executor callbacks = task -> this.callbackPool.execute(task);

  /** Builds and shares filters. */
  public final ThreadPoolExecutor filters = fixed(4, "filter");

  public final ThreadPoolExecutor warmUps = fixed(4, "warm-up");

  /** Runs loaders that have no caller's thread. Each has a permit, which bounds their number. */
  public final ThreadPoolExecutor loaders =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          named("loader"));

  public final HeapWatchdog watchdog = new HeapWatchdog(named("watchdog"));

  private volatile ForkJoinPool callbackPool = newCallbackPool();

  /** How to schedule each periodic task, and its present schedule. */
  private final Map<Supplier<Future<?>>, Future<?>> tasks = new HashMap<>();

  public Threads() {
    watchdog.restarts(this::restart);
    watchdog.givesUp(Futures::allWatched, Futures::giveUp);
  }

  public void everyTick(ScheduledExecutorService thread, Runnable task) {
    every(TICK_MILLIS, thread, task);
  }

  public synchronized void every(long millis, ScheduledExecutorService thread, Runnable task) {
    Supplier<Future<?>> schedule =
        () ->
            thread.scheduleWithFixedDelay(
                () -> HeapWatchdog.runSafely(task), 0, millis, TimeUnit.MILLISECONDS);
    tasks.put(schedule, schedule.get());
  }

  public void runOnLink(Runnable task) {
    link.execute(() -> HeapWatchdog.runSafely(task));
  }

  public synchronized void stopTasks() {
    watchdog.close();
    tasks.values().forEach(task -> task.cancel(false));
    tasks.clear();
  }

  /**
   * Lets every thread end as soon as it is idle. A shutdown would refuse the remaining steps of
   * calls that are under way, and their callers would wait for ever.
   */
  public void close() {
    stopTasks();
    for (ThreadPoolExecutor pool :
        List.of(ticker, link, monitor, steps, filters, warmUps, loaders)) {
      pool.purge();
      pool.setKeepAliveTime(1, TimeUnit.MILLISECONDS);
      pool.allowCoreThreadTimeOut(true);
    }
  }

  /**
   * A pool that has lost a thread starts another only when it is given a task. A {@link
   * ForkJoinPool} may go on counting that thread and never run a task again, so it is replaced.
   */
  private synchronized void restart() {
    callbackPool = newCallbackPool();
    tasks.replaceAll(
        (schedule, old) -> {
          old.cancel(false);
          return schedule.get();
        });
    List.of(steps, filters, warmUps).forEach(pool -> pool.execute(() -> {}));
  }

  private static ThreadPoolExecutor fixed(int count, String job) {
    var pool =
        new ThreadPoolExecutor(
            count, count, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(job));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  private static ForkJoinPool newCallbackPool() {
    return new ForkJoinPool(
        POOL_SIZE,
        Threads::callbackThread,
        null,
        true,
        0,
        256,
        POOL_SIZE,
        full -> true,
        1,
        TimeUnit.SECONDS);
  }

  private static ForkJoinWorkerThread callbackThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
    thread.setName("seawall-callback");
    return thread;
  }

  /** A new thread does not inherit the thread-local state of whichever caller caused it. */
  public static ThreadFactory named(String job) {
    return task -> {
      Thread thread = new Thread(null, task, "seawall-" + job, 0, false);
      thread.setDaemon(true);
      return thread;
    };
  }
}
