package io.seawall.cli;

import static org.awaitility.Awaitility.await;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A live node whose rows change behind its back. */
final class Shop implements AutoCloseable {
  final Map<Object, String> rows = new ConcurrentHashMap<>();
  final GuardedCache<Object, String> products;
  private final Seawall node;

  Shop(RedisSettings redis) {
    this(redis, cache -> {});
  }

  /** As in the Spring starter, the keys are declared as Object. Copies outlast any test. */
  Shop(RedisSettings redis, Consumer<CacheBuilder<Object, String>> settings) {
    node = Seawall.builder().redis(redis.timeout(Duration.ofSeconds(5))).build();
    CacheBuilder<Object, String> cache = node.cache("products", Object.class, String.class);
    settings.accept(cache.localTtl(Duration.ofHours(1)));
    products = cache.build(rows::get);
  }

  /** Caches "old" for the keys, then changes their rows to "new". */
  void changeRows(Object... keys) {
    for (Object key : keys) {
      rows.put(key, "old");
      products.get(key);
      rows.put(key, "new");
    }
  }

  void awaitNew(Object... keys) {
    for (Object key : keys) {
      await("the new row of " + key)
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(10))
          .until(() -> "new".equals(products.get(key)));
    }
  }

  @Override
  public void close() {
    node.close();
  }
}
