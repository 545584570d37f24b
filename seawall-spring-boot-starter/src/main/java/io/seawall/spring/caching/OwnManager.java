package io.seawall.spring.caching;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** The manager of an application that has no other. It has a cache for every name. */
record OwnManager(CacheRouter seawallRouter) implements CacheManager, RoutedManager {
  @Override
  public @Nullable Cache getCache(String name) {
    return seawallRouter.getCache(name);
  }

  @Override
  public Collection<String> getCacheNames() {
    return seawallRouter.cacheNames();
  }
}
