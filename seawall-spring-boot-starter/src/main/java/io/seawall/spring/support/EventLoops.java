package io.seawall.spring.support;

import io.netty.util.concurrent.FastThreadLocalThread;
import reactor.core.scheduler.Schedulers;

/**
 * Knows the threads that must not block: Netty's, Reactor's, and those that complete Seawall's
 * futures.
 */
public final class EventLoops {
  private EventLoops() {}

  public static boolean isCurrentThread() {
    Thread thread = Thread.currentThread();
    return thread instanceof FastThreadLocalThread
        || (Libraries.REACTOR && Schedulers.isInNonBlockingThread())
        || thread.getName().equals("seawall-callback");
  }
}
