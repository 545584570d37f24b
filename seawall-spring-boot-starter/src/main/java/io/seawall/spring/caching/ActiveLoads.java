package io.seawall.spring.caching;

import io.seawall.spring.support.Invocation;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose methods are running on this thread. A service and the repository below it often
 * cache under one name and key, and the inner call must not wait for the load that it is part of.
 */
public record ActiveLoads(List<? extends LoadTarget> targets, @Nullable ActiveLoads outer) {
  private static final ThreadLocal<ActiveLoads> INNERMOST = new ThreadLocal<>();

  public static @Nullable Object during(List<? extends LoadTarget> targets, Invocation action)
      throws Throwable {
    ActiveLoads outer = INNERMOST.get();
    targets.forEach(LoadTarget::onMethodStart);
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

  public static boolean covers(LoadTarget target) {
    for (ActiveLoads loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      if (target.isAmong(loading.targets)) {
        return true;
      }
    }
    return false;
  }

  /** This thread writes the matching entries. */
  static void onWrite(Predicate<LoadTarget> written) {
    for (ActiveLoads loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      for (LoadTarget target : loading.targets) {
        if (written.test(target)) {
          target.onOwnWrite();
        }
      }
    }
  }
}
