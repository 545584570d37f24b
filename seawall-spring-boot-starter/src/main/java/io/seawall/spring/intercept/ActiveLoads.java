package io.seawall.spring.intercept;

import io.seawall.spring.support.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose methods are running on this thread. A service and the repository below it often
 * cache under one name and key, and the inner call must not wait for the load that it is part of.
 */
record ActiveLoads(List<CacheTarget> targets, @Nullable ActiveLoads outer) {
  private static final ThreadLocal<ActiveLoads> INNERMOST = new ThreadLocal<>();

  static @Nullable Object during(List<CacheTarget> targets, Invocation action) throws Throwable {
    ActiveLoads outer = INNERMOST.get();
    INNERMOST.set(new ActiveLoads(targets, outer));
    try {
      return action.run();
    } catch (Throwable failure) {
      MethodFailures.add(failure);
      throw failure;
    } finally {
      INNERMOST.set(outer);
    }
  }

  static boolean covers(CacheTarget target) {
    for (ActiveLoads loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      if (target.isAmong(loading.targets)) {
        return true;
      }
    }
    return false;
  }
}
