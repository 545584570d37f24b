package io.seawall.spring.replaced;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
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

/**
 * What another provider's cache does that callers may depend on.
 *
 * @param lifespan null if it cannot be read
 */
public record ReplacedCache(Storage storage, @Nullable Lifespan lifespan, boolean cachesNulls) {
  /** Where a cache keeps its entries, which decides what tells it from other caches. */
  public enum Storage {
    /** In Redis, under a prefix that is the same for every caller. */
    REDIS,
    /** In Redis, under a prefix that the application computes, perhaps from the tenant. */
    REDIS_BY_CALLER,
    /** In the cache object, which its manager knows by name. */
    MEMORY,
    /** In a way that may keep tenants apart unseen. */
    UNKNOWN,
    /** Nowhere, or it loads its own entries. Seawall cannot take its place. */
    IRREPLACEABLE
  }

  private static final boolean REDIS = has("org.springframework.data.redis.cache.RedisCache");
  private static final boolean SUPPORT = has("org.springframework.cache.caffeine.CaffeineCache");
  private static final boolean JCACHE = SUPPORT && has("javax.cache.Cache");

  /** Reads a cache that the manager has returned, with any decorator taken off. */
  public static ReplacedCache of(Cache cache, CacheManager manager, BeanFactory beans) {
    boolean nulls = !(cache instanceof AbstractValueAdaptingCache it) || it.isAllowNullValues();
    if (cache instanceof NoOpCache) {
      return new ReplacedCache(Storage.IRREPLACEABLE, null, nulls);
    } else if (REDIS && cache instanceof RedisCache) {
      return new ReplacedCache(
          RedisCaches.storageOf(cache, beans), RedisCaches.lifespanOf(cache), nulls);
    }
    boolean plain = isSprings(cache.getClass()) && isListedByName(cache, manager);
    Storage storage = plain ? Storage.MEMORY : Storage.UNKNOWN;
    if (cache instanceof ConcurrentMapCache) {
      // The application may have handed it a map that expires its entries.
      boolean eternal = cache.getNativeCache().getClass() == ConcurrentHashMap.class;
      return new ReplacedCache(storage, eternal ? Lifespan.UNLIMITED : null, nulls);
    } else if (SUPPORT && cache instanceof CaffeineCache) {
      return CaffeineCaches.read(cache, storage, nulls);
    } else if (JCACHE && cache instanceof JCacheCache && EhcacheCaches.backs(cache)) {
      return EhcacheCaches.read(cache, storage, nulls);
    }
    return new ReplacedCache(Storage.UNKNOWN, null, nulls);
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

  public static boolean isSprings(Class<?> type) {
    return type.getName().startsWith("org.springframework.");
  }

  /** Whether values were serialized, or would be by the manager that Boot chooses. */
  public static boolean copiedValues(@Nullable ReplacedCache replaced) {
    return replaced == null ? REDIS : replaced.storage != Storage.MEMORY;
  }

  public boolean isInRedis() {
    return storage == Storage.REDIS || storage == Storage.REDIS_BY_CALLER;
  }

  /** A manager may have one cache object for each tenant, all with the same name. */
  private static boolean isListedByName(Cache cache, CacheManager manager) {
    DirectFieldAccessor fields = new DirectFieldAccessor(manager);
    return fields.isReadableProperty("cacheMap")
        && isSprings(
            requireNonNull(ReflectionUtils.findField(manager.getClass(), "cacheMap"))
                .getDeclaringClass())
        && fields.getPropertyValue("cacheMap") instanceof Map<?, ?> byName
        && byName.get(cache.getName()) instanceof Cache listed
        && undecorated(listed).equals(cache);
  }

  private static boolean has(String className) {
    return ClassUtils.isPresent(className, ReplacedCache.class.getClassLoader());
  }
}
