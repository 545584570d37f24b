package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import org.jspecify.annotations.Nullable;

/** How Spring's writes reach a guarded cache. By default they wait for Redis. */
interface Writes {
  Writes WAITING = new Writes() {};

  default void put(GuardedCache<Object, Object> cache, Object key, @Nullable Object value) {
    cache.put(key, value);
  }

  /** With {@code now}, a transaction evicts before its commit as well. */
  default void evict(GuardedCache<Object, Object> cache, Object key, boolean now) {
    if (now) {
      cache.invalidateNow(key);
    } else {
      cache.invalidate(key);
    }
  }

  default void clear(GuardedCache<Object, Object> cache, boolean now) {
    if (now) {
      cache.clearNow();
    } else {
      cache.clear();
    }
  }
}
