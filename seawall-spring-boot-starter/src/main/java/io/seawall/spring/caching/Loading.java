package io.seawall.spring.caching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries whose methods are running on this thread. A service and the repository below it often
 * cache under one name and key, and the inner call must not wait for the load that it is part of.
 */
final class Loading {
  private static final ThreadLocal<Loading> INNERMOST = new ThreadLocal<>();

  private final List<Read.Stop> stops;
  private final @Nullable Loading outer = INNERMOST.get();

  private Loading(List<Read.Stop> stops) {
    this.stops = stops;
  }

  static Loading begin(List<Read.Stop> stops) {
    Loading loading = new Loading(stops);
    INNERMOST.set(loading);
    return loading;
  }

  void end() {
    INNERMOST.set(outer);
  }

  /** Whether the entry is one of the given stops, or is being loaded on this thread. */
  static boolean covers(SeawallCache cache, Object key, List<Read.Stop> own) {
    boolean found = isListed(cache, key, own);
    for (Loading loading = INNERMOST.get(); loading != null; loading = loading.outer) {
      found |= isListed(cache, key, loading.stops);
    }
    return found;
  }

  private static boolean isListed(SeawallCache cache, Object key, List<Read.Stop> stops) {
    for (Read.Stop stop : stops) {
      if (stop.cache() == cache && stop.key().equals(key)) {
        return true;
      }
    }
    return false;
  }
}
