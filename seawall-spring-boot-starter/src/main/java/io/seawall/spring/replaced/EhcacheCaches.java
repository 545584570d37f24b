package io.seawall.spring.replaced;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Reads Ehcache's caches behind JCache, whose own API does not show their lifetimes. It goes by
 * reflection, since JCache may have found Ehcache in another class loader.
 */
final class EhcacheCaches {
  private static final Duration INFINITE = Duration.ofNanos(Long.MAX_VALUE);

  private EhcacheCaches() {}

  static boolean backs(Cache cache) {
    return isEhcacheClass(cache.getNativeCache());
  }

  static ReplacedCache read(Cache cache, ReplacedCache.Storage storage, boolean nulls) {
    var jcache = ((JCacheCache) cache).getNativeCache();
    Object ehcache =
        jcache.unwrap(
            ClassUtils.resolveClassName("org.ehcache.Cache", jcache.getClass().getClassLoader()));
    Object configuration = requireNonNull(call(ehcache, "getRuntimeConfiguration"));
    Object expiry = requireNonNull(call(configuration, "getExpiryPolicy"));
    Lifespan perEntry =
        new Lifespan(
            null,
            (key, value) -> {
              Object life = call(expiry, "getExpiryForCreation", key, value);
              return INFINITE.equals(life) ? null : (Duration) life;
            });
    Duration life = isEhcacheClass(expiry) ? perEntry.ofEntry("", "") : null;
    boolean loadsItself =
        ((Collection<?>) requireNonNull(call(configuration, "getServiceConfigurations")))
            .stream().anyMatch(service -> service.getClass().getName().contains("LoaderWriter"));
    return new ReplacedCache(
        loadsItself || Duration.ZERO.equals(life) ? ReplacedCache.Storage.IRREPLACEABLE : storage,
        isEhcacheClass(expiry) ? Lifespan.of(life) : perEntry,
        nulls);
  }

  private static boolean isEhcacheClass(Object object) {
    return KnownClasses.isIn("org.ehcache.", object.getClass());
  }

  private static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
    Class<?>[] types = Collections.nCopies(arguments.length, Object.class).toArray(Class<?>[]::new);
    Method method = ClassUtils.getMethod(target.getClass(), name, types);
    ReflectionUtils.makeAccessible(method);
    return ReflectionUtils.invokeMethod(method, target, arguments);
  }
}
