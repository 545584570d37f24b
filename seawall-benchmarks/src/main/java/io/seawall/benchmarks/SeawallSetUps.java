package io.seawall.benchmarks;

import io.seawall.CacheBuilder;
import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Seawall's caches, with every default defence on. */
final class SeawallSetUps {
  /** As long as Redisson's, so that a busy machine is not taken for an outage. */
  static final Duration REDIS_TIMEOUT = Duration.ofSeconds(3);

  private static final int BATCH = 512;

  private SeawallSetUps() {}

  static Workload localRecord(Rig rig) {
    var cache = filled(builder(rig, Product.class), Catalogue::product);
    Rig.verify(!copies(cache), "readers share an immutable value");
    return only(rig, cache, CacheStats::localHits, Hits.fromMemory(rig, cache::get));
  }

  static Workload localBean(Rig rig) {
    var cache =
        filled(builder(rig, ProductBean.class), key -> ProductBean.of(Catalogue.product(key)));
    Rig.verify(copies(cache), "each reader gets a copy of a mutable value");
    return only(rig, cache, CacheStats::localHits, Hits.fromMemory(rig, cache::get));
  }

  static Workload remote(Rig rig) {
    var cache = filled(builder(rig, Product.class).localSize(0), Catalogue::product);
    return only(rig, cache, CacheStats::redisHits, Hits.fromRedis(rig, cache::get));
  }

  static Seawall node(Rig rig) {
    RedisSettings redis = RedisSettings.of(rig.redis().uri()).timeout(REDIS_TIMEOUT);
    return rig.own(Seawall.builder().redis(redis).build(), Seawall::close);
  }

  private static <V> CacheBuilder<String, V> builder(Rig rig, Class<V> type) {
    return node(rig)
        .cache("products", String.class, type)
        .ttl(Catalogue.TTL)
        .localTtl(Catalogue.TTL)
        .localSize(Catalogue.LOCAL_SIZE);
  }

  private static <V> GuardedCache<String, V> filled(
      CacheBuilder<String, V> builder, Function<String, V> row) {
    GuardedCache<String, V> cache =
        builder.build(keys -> keys.stream().collect(Collectors.toMap(key -> key, row)), BATCH);
    cache.getAll(Catalogue.keys());
    return cache;
  }

  private static boolean copies(GuardedCache<String, ?> cache) {
    Object first = cache.get(Catalogue.key(0));
    return first != cache.get(Catalogue.key(0));
  }

  /** Has the cache's own statistics confirm that every timed read was this kind of hit. */
  static Workload only(
      Rig rig, GuardedCache<?, ?> cache, ToLongFunction<CacheStats> hits, Workload workload) {
    CacheStats before = cache.stats();
    rig.afterwards(
        reads -> {
          CacheStats after = cache.stats();
          Rig.verify(
              hits.applyAsLong(after) - hits.applyAsLong(before) == reads
                  && after.loads() == before.loads(),
              "all %d reads hit one tier: %s became %s".formatted(reads, before, after));
        });
    return workload;
  }
}
