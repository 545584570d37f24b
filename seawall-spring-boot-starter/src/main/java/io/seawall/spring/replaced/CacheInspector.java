package io.seawall.spring.replaced;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.SpringProxy;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.caffeine.CaffeineCache;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.cache.support.AbstractValueAdaptingCache;
import org.springframework.cache.support.NoOpCache;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Reads another provider's cache, by the reader for its class. */
public final class CacheInspector {
  private static final boolean REDIS = has("org.springframework.data.redis.cache.RedisCache");
  private static final boolean SUPPORT = has("org.springframework.cache.caffeine.CaffeineCache");
  private static final boolean JCACHE = SUPPORT && has("javax.cache.Cache");

  private CacheInspector() {}

  /**
   * Reads a cache that the manager has returned, with any decorator taken off.
   *
   * @param singleton false if there may be an instance of the manager for each tenant
   */
  public static ReplacedCache inspect(
      Cache cache, CacheManager manager, boolean singleton, BeanFactory beans) {
    if (cache instanceof SpringProxy) {
      // Its final getters would read the proxy's own empty fields.
      return new ReplacedCache(ReplacedCache.Storage.UNKNOWN, null, true);
    }
    boolean nulls = !(cache instanceof AbstractValueAdaptingCache it) || it.isAllowNullValues();
    if (cache instanceof NoOpCache) {
      return new ReplacedCache(ReplacedCache.Storage.IRREPLACEABLE, null, nulls);
    } else if (REDIS && cache instanceof RedisCache) {
      return new ReplacedCache(
          RedisCaches.storageOf(cache, beans), RedisCaches.lifespanOf(cache), nulls);
    }
    return inspectLocal(cache, singleton && isListedByName(cache, manager), nulls);
  }

  private static ReplacedCache inspectLocal(Cache cache, boolean knownByName, boolean nulls) {
    boolean plain = knownByName && KnownClasses.isSpringClass(cache.getClass());
    ReplacedCache.Storage storage =
        plain ? ReplacedCache.Storage.MEMORY : ReplacedCache.Storage.UNKNOWN;
    if (cache instanceof ConcurrentMapCache) {
      // The application may have handed it a map that expires its entries, or rewrites its keys.
      boolean plainMap = cache.getNativeCache().getClass() == ConcurrentHashMap.class;
      return plainMap
          ? new ReplacedCache(storage, Lifespan.UNLIMITED, nulls)
          : new ReplacedCache(ReplacedCache.Storage.UNKNOWN, null, nulls);
    } else if (SUPPORT && cache instanceof CaffeineCache) {
      return CaffeineCaches.read(cache, storage, nulls);
    } else if (JCACHE && cache instanceof JCacheCache && EhcacheCaches.backs(cache)) {
      return EhcacheCaches.read(cache, storage, nulls);
    }
    return new ReplacedCache(ReplacedCache.Storage.UNKNOWN, null, nulls);
  }

  /** Seawall follows transactions by itself. */
  public static Cache undecorated(Cache cache) {
    return SUPPORT && cache.getClass() == TransactionAwareCacheDecorator.class
        ? undecorated(((TransactionAwareCacheDecorator) cache).getTargetCache())
        : cache;
  }

  /**
   * Whether the manager's caches may also be in use through JCache's own API, as Hibernate's are.
   */
  public static boolean isJCache(CacheManager manager) {
    return JCACHE && manager instanceof JCacheCacheManager;
  }

  /** Whether values were serialized, or would be by the manager that Boot chooses. */
  public static boolean copiedValues(@Nullable ReplacedCache replaced) {
    return replaced == null ? REDIS : replaced.storage() != ReplacedCache.Storage.MEMORY;
  }

  /** A manager may have one cache object for each tenant, all with the same name. */
  private static boolean isListedByName(Cache cache, CacheManager manager) {
    DirectFieldAccessor fields = new DirectFieldAccessor(manager);
    return fields.isReadableProperty("cacheMap")
        && KnownClasses.isSpringClass(
            requireNonNull(ReflectionUtils.findField(manager.getClass(), "cacheMap"))
                .getDeclaringClass())
        && fields.getPropertyValue("cacheMap") instanceof Map<?, ?> byName
        && byName.get(cache.getName()) instanceof Cache listed
        && undecorated(listed).equals(cache);
  }

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, CacheInspector.class.getClassLoader());
  }
}
