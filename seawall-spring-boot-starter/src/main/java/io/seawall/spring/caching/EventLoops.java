package io.seawall.spring.caching;

import io.netty.util.concurrent.FastThreadLocalThread;
import reactor.core.scheduler.Schedulers;

/**
 * Knows the threads that must not block: Netty's, Reactor's, and those that end Seawall's futures.
 */
final class EventLoops {
  private EventLoops() {}

  static boolean includeThisThread() {
    Thread thread = Thread.currentThread();
    return thread instanceof FastThreadLocalThread
        || (Libraries.REACTOR && Schedulers.isInNonBlockingThread())
        || thread.getName().equals("seawall-callback");
  }
}
