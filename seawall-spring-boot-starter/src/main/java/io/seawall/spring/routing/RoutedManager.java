package io.seawall.spring.routing;

/** A cache manager whose {@code getCache} may return Seawall's caches. */
public interface RoutedManager {
  CacheRouter seawallRouter();
}
