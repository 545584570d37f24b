package io.seawall.spring.caching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose methods are running on this thread. A service and the repository below it often
 * cache under one name and key, and the inner call must not wait for the load that it is part of.
 */
record ActiveLoads(List<CacheTarget> stops, @Nullable ActiveLoads outer) {
  private static final ThreadLocal<ActiveLoads> INNERMOST = new ThreadLocal<>();

  static @Nullable Object during(List<CacheTarget> stops, Invocation body) throws Throwable {
    ActiveLoads outer = INNERMOST.get();
    INNERMOST.set(new ActiveLoads(stops, outer));
    try {
      return body.run();
    } catch (Throwable failure) {
      MethodFailures.add(failure);
      throw failure;
    } finally {
      INNERMOST.set(outer);
    }
  }

  static boolean covers(CacheTarget stop) {
    for (ActiveLoads loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      if (stop.isAmong(loading.stops)) {
        return true;
      }
    }
    return false;
  }
}
