package io.seawall.spring.routing;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/**
 * The manager of an application that has no other. It has a cache for every name. The class is not
 * final, so that it can be proxied.
 */
public class DefaultCacheManager implements CacheManager, RoutedManager {
  private final CacheRouter router;

  public DefaultCacheManager(BeanFactory beans) {
    router = new CacheRouter(null, "cacheManager", MigrationProperties.ALL, beans);
    router.setFacade(this);
  }

  @Override
  public @Nullable Cache getCache(String name) {
    return router.getCache(name);
  }

  @Override
  public Collection<String> getCacheNames() {
    return router.cacheNames();
  }

  @Override
  public CacheRouter seawallRouter() {
    return router;
  }
}
