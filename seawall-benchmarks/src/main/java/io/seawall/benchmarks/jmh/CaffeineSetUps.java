package io.seawall.benchmarks.jmh;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;

/** Caffeine alone, with the bound, expiry and statistics that Seawall's local tier has. */
final class CaffeineSetUps {
  private CaffeineSetUps() {}

  static Workload withExpiryAndStatistics(Rig rig) {
    Cache<String, Product> cache = builder().build();
    cache.putAll(Hits.products());
    return Hits.fromMemory(rig, cache::getIfPresent);
  }

  static Caffeine<Object, Object> builder() {
    return Caffeine.newBuilder()
        .maximumSize(Catalogue.LOCAL_SIZE)
        .expireAfterWrite(Catalogue.TTL)
        .recordStats();
  }
}
