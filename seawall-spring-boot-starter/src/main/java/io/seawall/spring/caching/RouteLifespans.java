package io.seawall.spring.caching;

import io.seawall.spring.replaced.Lifespan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lifetimes of one partition's entries. Several names or managers may resolve to it, such as
 * {@code dept#1s} and {@code dept#60s}, and an entry gets the lifetime of the route that stores it.
 *
 * <p>The guarded cache asks for a lifetime by key, perhaps on another thread or at a commit. So the
 * route is recorded for each key just before. Without a record the shortest lifetime applies.
 */
public final class RouteLifespans {
  /** More than the loads that one transaction keeps until its commit. */
  private static final int MAX_KEYS = 4_096;

  private record Route(String manager, String requested) {}

  private final Map<Route, Lifespan> byRoute = new ConcurrentHashMap<>();
  private final Map<Duration, Lifespan> byMethodTtl = new ConcurrentHashMap<>();
  private final Map<Object, Lifespan> byRecentKey = new LinkedHashMap<>();

  /** The lifetime of a route, which is found at its first use. */
  public Lifespan of(String manager, String requested, Supplier<Lifespan> finder) {
    Route route = new Route(manager, requested);
    Lifespan known = byRoute.get(route);
    if (known == null) {
      // Not computed inside the map, since it asks for beans.
      known = finder.get();
      byRoute.put(route, known);
    }
    return known;
  }

  /** The lifetime of a method that has its own. */
  Lifespan ofMethod(Duration ttl) {
    return byMethodTtl.computeIfAbsent(ttl, Lifespan::of);
  }

  /** Null for "for ever". */
  public @Nullable Duration ofEntry(Object key, @Nullable Object value) {
    Lifespan recorded = differ() ? recorded(key) : null;
    if (recorded != null) {
      return recorded.ofEntry(key, value);
    }
    Duration shortest = null;
    for (Lifespan lifespan : byRoute.values()) {
      shortest = Lifespan.shorter(shortest, lifespan.ofEntry(key, value));
    }
    for (Duration ttl : byMethodTtl.keySet()) {
      shortest = Lifespan.shorter(shortest, ttl);
    }
    return shortest;
  }

  private boolean differ() {
    return byRoute.size() + byMethodTtl.size() > 1;
  }

  /** The key is about to be stored through a route with this lifetime. */
  void record(Object key, Lifespan lifespan) {
    if (differ()) {
      synchronized (byRecentKey) {
        byRecentKey.remove(key);
        byRecentKey.put(key, lifespan);
        if (byRecentKey.size() > MAX_KEYS) {
          byRecentKey.remove(byRecentKey.keySet().iterator().next());
        }
      }
    }
  }

  private @Nullable Lifespan recorded(Object key) {
    synchronized (byRecentKey) {
      return byRecentKey.get(key);
    }
  }
}
