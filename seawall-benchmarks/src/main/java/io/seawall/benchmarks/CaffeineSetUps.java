package io.seawall.benchmarks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

/** Caffeine alone, with the bound, expiry and statistics that Seawall's local tier has. */
final class CaffeineSetUps {
  private CaffeineSetUps() {}

  static Workload withExpiryAndStatistics(Rig rig) {
    Cache<String, Product> cache = builder().build();
    cache.putAll(Catalogue.products());
    return Hits.fromMemory(rig, cache::getIfPresent);
  }

  static Caffeine<Object, Object> builder() {
    return Caffeine.newBuilder()
        .maximumSize(Catalogue.LOCAL_SIZE)
        .expireAfterWrite(Catalogue.TTL)
        .recordStats();
  }
}
