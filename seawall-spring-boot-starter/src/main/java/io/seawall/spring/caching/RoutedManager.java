package io.seawall.spring.caching;

/** A cache manager whose {@code getCache} may return Seawall's caches. */
public interface RoutedManager {
  CacheRouter seawallRouter();
}
