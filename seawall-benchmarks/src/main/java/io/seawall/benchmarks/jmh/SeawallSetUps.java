package io.seawall.benchmarks.jmh;

import io.seawall.CacheBuilder;
import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.client.SeawallClient;
import io.seawall.benchmarks.report.Validity;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Seawall's caches, with every default defence on. */
final class SeawallSetUps {
  private static final int BATCH = 512;

  private SeawallSetUps() {}

  static Workload localRecord(Rig rig) {
    var cache = filled(SeawallClient.builder(rig.site(), Product.class), Catalogue::product);
    Validity.verify(!copies(cache), "readers share an immutable value");
    return localHits(rig, cache);
  }

  static Workload localBean(Rig rig) {
    var cache =
        filled(
            SeawallClient.builder(rig.site(), ProductBean.class),
            key -> ProductBean.of(Catalogue.product(key)));
    Validity.verify(copies(cache), "each reader gets a copy of a mutable value");
    return localHits(rig, cache);
  }

  private static <V> GuardedCache<String, V> filled(
      CacheBuilder<String, V> builder, Function<String, V> row) {
    GuardedCache<String, V> cache =
        builder.build(keys -> keys.stream().collect(Collectors.toMap(key -> key, row)), BATCH);
    cache.getAll(Hits.keys());
    return cache;
  }

  private static boolean copies(GuardedCache<String, ?> cache) {
    Object first = cache.get(Catalogue.key(0));
    return first != cache.get(Catalogue.key(0));
  }

  /** Has the cache's own statistics confirm that every timed read was a local hit. */
  private static Workload localHits(Rig rig, GuardedCache<String, ?> cache) {
    Workload workload = Hits.fromMemory(rig, cache::get);
    CacheStats before = cache.stats();
    rig.afterwards(
        reads -> {
          CacheStats after = cache.stats();
          Validity.verify(
              after.localHits() - before.localHits() == reads && after.loads() == before.loads(),
              "all %d reads were local hits: %s became %s".formatted(reads, before, after));
        });
    return workload;
  }
}
