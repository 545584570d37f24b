package io.seawall.benchmarks;

import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.config.Config;

/** Redisson with its default codec (Kryo), threads and pool. */
final class RedissonSetUps {
  private RedissonSetUps() {}

  /** With no size limit it keeps no eviction order, and with these keys it encodes nothing. */
  static Workload localCachedMap(Rig rig) {
    RMap<String, Product> map =
        client(rig)
            .getLocalCachedMap(
                LocalCachedMapOptions.<String, Product>name("products")
                    .useObjectAsCacheKey(true)
                    .timeToLive(Catalogue.TTL));
    map.putAll(Catalogue.products());
    return Hits.fromMemory(rig, map::get);
  }

  /** A plain map reads with one HGET. The map with expiring entries would run a script. */
  static Workload map(Rig rig) {
    RMap<String, Product> map = client(rig).getMap("products");
    map.putAll(Catalogue.products());
    return Hits.fromRedis(rig, map::get);
  }

  private static RedissonClient client(Rig rig) {
    Config config = new Config();
    config.useSingleServer().setAddress(rig.redis().uri());
    return rig.own(Redisson.create(config), client -> client.shutdown(0, 2, TimeUnit.SECONDS));
  }
}
