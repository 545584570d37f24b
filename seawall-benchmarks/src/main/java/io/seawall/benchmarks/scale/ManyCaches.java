package io.seawall.benchmarks.scale;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Heap;
import io.seawall.benchmarks.report.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds many caches on one node, and uses each. */
final class ManyCaches {
  private ManyCaches() {}

  static void measure(Costs costs) {
    try (Nodes nodes = new Nodes()) {
      Seawall node = nodes.start();
      // What the node sets up at its first read is no cost of a cache.
      Nodes.cache(node, "first").build(Nodes::value).get("key");
      List<GuardedCache<String, String>> caches = new ArrayList<>();
      long before = Heap.live();
      costs.time("Build", () -> caches.addAll(build(node, costs.size)));
      costs.time("First load", () -> caches.forEach(cache -> cache.get("key")));
      costs.memory("Heap", Heap.live() - before);
      costs.time("Invalidate", () -> caches.forEach(cache -> cache.invalidate("key")));
      costs.time("Clear", () -> caches.forEach(GuardedCache::clear));
      Validity.verify(
          caches.stream().allMatch(cache -> cache.stats().loads() == 1), "each cache loaded once");
    }
  }

  static List<GuardedCache<String, String>> build(Seawall node, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Nodes.cache(node, "rows-" + i).build(Nodes::value))
        .toList();
  }
}
