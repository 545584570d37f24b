package io.seawall.spring.replaced;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.jcache.JCacheCache;

/** Reads Ehcache's caches behind JCache, whose own API does not show their lifetimes. */
final class EhcacheCaches {
  private EhcacheCaches() {}

  static boolean backs(Cache cache) {
    return cache.getNativeCache().getClass().getName().startsWith("org.ehcache.");
  }

  @SuppressWarnings("unchecked")
  static ReplacedCache read(Cache cache, ReplacedCache.Storage storage, boolean nulls) {
    org.ehcache.Cache<Object, Object> ehcache =
        ((JCacheCache) cache).getNativeCache().unwrap(org.ehcache.Cache.class);
    var configuration = ehcache.getRuntimeConfiguration();
    var expiry = configuration.getExpiryPolicy();
    Lifespan perEntry =
        new Lifespan(null, (key, value) -> finite(expiry.getExpiryForCreation(key, value)));
    boolean fixed = expiry.getClass().getName().startsWith("org.ehcache.");
    Duration life = fixed ? perEntry.ofEntry("", "") : null;
    boolean loadsItself =
        configuration.getServiceConfigurations().stream()
            .anyMatch(service -> service.getClass().getName().contains("LoaderWriter"));
    return new ReplacedCache(
        loadsItself || Duration.ZERO.equals(life) ? ReplacedCache.Storage.IRREPLACEABLE : storage,
        fixed ? Lifespan.of(life) : perEntry,
        nulls);
  }

  private static @Nullable Duration finite(@Nullable Duration life) {
    return org.ehcache.expiry.ExpiryPolicy.INFINITE.equals(life) ? null : life;
  }
}
