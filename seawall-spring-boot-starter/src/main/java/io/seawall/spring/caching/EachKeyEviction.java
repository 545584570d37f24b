package io.seawall.spring.caching;

import io.seawall.spring.support.Items;
import java.util.List;
import org.springframework.cache.Cache;
import org.springframework.cache.support.NoOpCache;

/** Takes the key that Spring evicts as a collection of keys of another cache. */
public final class EachKeyEviction extends NoOpCache {
  private final Cache cache;

  public EachKeyEviction(Cache cache) {
    super(cache.getName());
    this.cache = cache;
  }

  @Override
  public void evict(Object keys) {
    evict(cache, Items.of(keys), false);
  }

  @Override
  public boolean evictIfPresent(Object keys) {
    evict(cache, Items.of(keys), true);
    return false;
  }

  private static void evict(Cache cache, List<Object> keys, boolean now) {
    if (cache instanceof SeawallCache view) {
      view.evictAll(keys, now);
    } else if (cache instanceof MirroredCache both) {
      evict(both.primary(), keys, now);
      evict(both.mirror(), keys, now);
    } else {
      keys.forEach(now ? cache::evictIfPresent : cache::evict);
    }
  }
}
