package io.seawall.benchmarks;

import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RBloomFilter;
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

  /**
   * Sized for all the rows but given few, because adding them all would outlast the timing. A probe
   * is one trip to Redis however full the filter is, and one this empty has no false positives.
   */
  static Workload filter(Rig rig, long rows, double rate) {
    RBloomFilter<String> filter = client(rig).getBloomFilter("products");
    filter.tryInit(rows, rate);
    filter.add(Rejections.present(1_000).toList());
    return Rejections.ofProbe(filter::contains, Rejections.absent(0, Rejections.TIMED_KEYS));
  }

  private static RedissonClient client(Rig rig) {
    Config config = new Config();
    config.useSingleServer().setAddress(rig.redis().uri());
    return rig.own(Redisson.create(config), client -> client.shutdown(0, 2, TimeUnit.SECONDS));
  }
}
