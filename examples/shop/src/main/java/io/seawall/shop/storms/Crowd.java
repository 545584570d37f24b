package io.seawall.shop.storms;

import io.seawall.Callers;
import io.seawall.spring.support.CurrentCaller;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs requests as a web server would: on a pool of threads, each for a caller who is admitted. */
final class Crowd implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Crowd.class);

  private static final int THREADS = 100;

  private final Callers callers;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(2_000),
          new ThreadPoolExecutor.DiscardPolicy());

  Crowd(Callers callers) {
    this.callers = callers;
  }

  void send(String caller, Runnable request) {
    if (callers.admit(caller) == null) {
      threads.execute(() -> serve(caller, request));
    }
  }

  private static void serve(String caller, Runnable request) {
    Runnable leave = new CurrentCaller(caller).enter();
    try {
      request.run();
    } catch (RuntimeException e) {
      // Storms make these by the thousand, and the console counts them.
      LOG.trace("A request failed.", e);
    } finally {
      leave.run();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
