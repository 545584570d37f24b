package io.seawall.spring.intercept;

import io.seawall.spring.caching.Eviction;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.caching.TagEviction;
import io.seawall.spring.caching.Writes;
import io.seawall.spring.methods.SeawallOperations;
import io.seawall.spring.support.Items;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CachePutOperation;

/** Tells before a call what one of its puts or evictions will reach, for the write intent. */
record WriteForecast(Operation operation) {
  private static final Logger LOG = LoggerFactory.getLogger(WriteForecast.class);

  /** Whether the operation writes after the method, to entries that are known before it. */
  static boolean isPossibleFor(CacheOperation declared) {
    if (declared instanceof CacheEvictOperation evict) {
      return !evict.isBeforeInvocation() && (evict.isCacheWide() || !needsResult(evict.getKey()));
    }
    return declared instanceof CachePutOperation && !needsResult(declared.getKey());
  }

  void addTo(Writes writes, List<Cache> caches, Object bean, @Nullable Object[] arguments) {
    CacheOperation declared = operation.declared;
    List<SeawallCache> views =
        caches.stream().map(SeawallCache::partOf).filter(Objects::nonNull).toList();
    try {
      if ((views.isEmpty() && !SeawallOperations.evictsTags(declared))
          || !(needsResult(declared.getCondition())
              || operation.applies(caches, bean, arguments))) {
        return;
      } else if (declared instanceof CacheEvictOperation evict && evict.isCacheWide()) {
        views.forEach(view -> writes.expect(new Eviction.OfCache(view.served())));
        return;
      }
      Object key = operation.givenKey(caches, bean, arguments);
      if (key != null && caches.get(0) instanceof TagEviction tags) {
        writes.expect(tags.evictionOf(key));
      } else if (key != null) {
        List<Object> keys = SeawallOperations.evictsEach(declared) ? Items.of(key) : List.of(key);
        views.forEach(view -> writes.expect(view.evictionOf(keys)));
      }
    } catch (RuntimeException e) {
      // The method may yet set what the key needs. If not, Spring reports it afterwards.
      LOG.debug("The key of {} is not known before the call", declared, e);
    }
  }

  private static boolean needsResult(String expression) {
    return expression.contains("#result");
  }
}
