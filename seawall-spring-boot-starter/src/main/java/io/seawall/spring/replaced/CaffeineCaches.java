package io.seawall.spring.replaced;

import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.cache.Cache;
import org.springframework.cache.caffeine.CaffeineCache;

/** Reads Spring's Caffeine caches. */
final class CaffeineCaches {
  private CaffeineCaches() {}

  /** A time to idle becomes a time to live, which never keeps an entry for longer. */
  static ReplacedCache read(Cache cache, ReplacedCache.Storage storage, boolean nulls) {
    var caffeine = ((CaffeineCache) cache).getNativeCache();
    var policy = caffeine.policy();
    Duration shortest =
        Stream.of(policy.expireAfterWrite(), policy.expireAfterAccess())
            .flatMap(Optional::stream)
            .map(expiration -> expiration.getExpiresAfter())
            .min(Comparator.naturalOrder())
            .orElse(null);
    boolean keepsNothing =
        Duration.ZERO.equals(shortest)
            || policy.eviction().filter(eviction -> eviction.getMaximum() == 0).isPresent();
    boolean known = KnownClasses.isIn("com.github.benmanes.caffeine.", caffeine.getClass());
    return new ReplacedCache(
        keepsNothing || caffeine instanceof com.github.benmanes.caffeine.cache.LoadingCache
            ? ReplacedCache.Storage.IRREPLACEABLE
            : known ? storage : ReplacedCache.Storage.UNKNOWN,
        policy.expireVariably().isPresent() ? null : Lifespan.of(shortest),
        nulls);
  }
}
