package io.seawall.benchmarks.scale;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Heap;
import io.seawall.benchmarks.report.Validity;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;

/** Fills the local tier of a node without Redis, and reads it. */
final class LocalEntries {
  private LocalEntries() {}

  static void measure(Costs costs) {
    List<String> keys = Nodes.keys(costs.size);
    long valueBytes = heapOfValues(keys);
    try (Seawall node = Seawall.builder().localHeapBytes(1L << 30).build()) {
      GuardedCache<String, String> cache =
          Nodes.cache(node, "rows").localSize(costs.size).localBytes(1L << 30).build(Nodes::value);
      long empty = Heap.live();
      costs.time("Load", () -> keys.forEach(cache::get));
      long full = Heap.live();
      costs.time("Hit", () -> keys.forEach(cache::get));
      costs.memory("Heap beside key and value", full - empty - valueBytes);
      CacheStats stats = cache.stats();
      Validity.verify(
          stats.loads() == costs.size && stats.localHits() == costs.size,
          "each key was loaded once and then found in memory");
    }
  }

  private static long heapOfValues(List<String> keys) {
    String[] values = new String[keys.size()];
    long before = Heap.live();
    Arrays.setAll(values, i -> Nodes.value(keys.get(i)));
    try {
      return Heap.live() - before;
    } finally {
      Reference.reachabilityFence(values);
    }
  }
}
