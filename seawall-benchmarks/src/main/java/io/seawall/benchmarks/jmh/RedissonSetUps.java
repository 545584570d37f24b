package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.client.RedissonMap;
import org.redisson.api.RBloomFilter;
import org.redisson.api.RMap;

/** Redisson with its default codec (Kryo), threads and pool. */
final class RedissonSetUps {
  private RedissonSetUps() {}

  /** With no size limit it keeps no eviction order. */
  static Workload localCachedMap(Rig rig) {
    RMap<String, Product> map =
        RedissonMap.connect(rig.site()).getLocalCachedMap(RedissonMap.localOptions());
    map.putAll(Hits.products());
    return Hits.fromMemory(rig, map::get);
  }

  /**
   * Sized for all the rows but given few, because adding them all would outlast the timing. A probe
   * is one trip to Redis however full the filter is, and one this empty has no false positives.
   */
  static Workload filter(Rig rig, long rows, double rate) {
    RBloomFilter<String> filter = RedissonMap.connect(rig.site()).getBloomFilter("products");
    filter.tryInit(rows, rate);
    filter.add(Rejections.present(1_000).toList());
    return Rejections.ofProbe(filter::contains, Rejections.absent(0, Rejections.TIMED_KEYS));
  }
}
