package io.seawall.spring.caching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose methods are running on this thread. A service and the repository below it often
 * cache under one name and key, and the inner call must not wait for the load that it is part of.
 */
record Loading(List<Stop> stops, @Nullable Loading outer) {
  private static final ThreadLocal<Loading> INNERMOST = new ThreadLocal<>();

  static @Nullable Object during(List<Stop> stops, Body body) throws Throwable {
    Loading outer = INNERMOST.get();
    INNERMOST.set(new Loading(stops, outer));
    try {
      return body.run();
    } catch (Throwable failure) {
      MethodFailures.add(failure);
      throw failure;
    } finally {
      INNERMOST.set(outer);
    }
  }

  static boolean covers(Stop stop) {
    for (Loading loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      if (stop.isAmong(loading.stops)) {
        return true;
      }
    }
    return false;
  }
}
