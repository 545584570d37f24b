package io.seawall.benchmarks.jmh;

import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Seawall;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.client.SeawallClient;
import io.seawall.benchmarks.report.Heap;
import io.seawall.benchmarks.report.Metric;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Seawall's filter, reached as an application reaches it: through a cache's reads. */
final class FilterSetUps {
  private static final int BATCH = 4_096;

  /** A count of this many has a standard error of 1%. */
  private static final int FALSE_POSITIVES = 10_000;

  private FilterSetUps() {}

  static Workload oneNode(Rig rig, long rows, double rate) {
    var cache = cache(SeawallClient.node(rig.site()), rows, rate);
    cache.ready().join();
    return probed(rig, cache, rows, rate);
  }

  /** One node builds the filter, and a second, which is then timed, fetches it. */
  static Workload twoNodes(Rig rig, long rows, double rate) {
    started(rig, rows, rate, Metric.BUILD_TIME, Metric.BUILD_HEAP);
    var second = started(rig, rows, rate, Metric.FETCH_TIME, Metric.FETCH_HEAP);
    Validity.verify(
        stats(second).scans() == 0, "the second node fetched the filter without a scan");
    return probed(rig, second, rows, rate);
  }

  private static GuardedCache<String, Product> started(
      Rig rig, long rows, double rate, Metric time, Metric heap) {
    Seawall node = SeawallClient.node(rig.site());
    long before = Heap.live();
    long start = System.nanoTime();
    var cache = cache(node, rows, rate);
    long peak = Heap.peakUntil(cache.ready());
    Figures.report(time, (System.nanoTime() - start) / 1e9);
    Figures.report(heap, (peak - before) / (stats(cache).bits() / 8.0));
    return cache;
  }

  private static GuardedCache<String, Product> cache(Seawall node, long rows, double rate) {
    return node.cache("products", String.class, Product.class)
        .filter(rows, () -> Rejections.present(rows), filter -> filter.falsePositiveRate(rate))
        .readyTimeout(Duration.ofMinutes(10))
        .build(
            keys ->
                keys.stream()
                    .filter(key -> Catalogue.id(key) < rows)
                    .collect(Collectors.toMap(key -> key, Catalogue::product)),
            BATCH);
  }

  private static Workload probed(
      Rig rig, GuardedCache<String, Product> cache, long rows, double rate) {
    List<String> sample =
        LongStream.range(0, BATCH).mapToObj(n -> Catalogue.key(n * rows / BATCH)).toList();
    Validity.verify(cache.getAll(sample).size() == BATCH, "the filter hides no row");
    Figures.report(Metric.BITS_PER_KEY, (double) stats(cache).bits() / rows);
    Figures.report(
        Metric.FALSE_POSITIVES, 100 * measuredRate(cache, Math.round(FALSE_POSITIVES / rate)));
    // A false positive would time Redis and the loader. The few rejections that are let through
    // each second stay in, because they are part of what rejecting costs.
    List<String> rejected =
        cache.lookupAll(Rejections.candidates()).entrySet().stream()
            .filter(entry -> entry.getValue().rejected())
            .map(Map.Entry::getKey)
            .limit(Rejections.TIMED_KEYS)
            .toList();
    long before = stats(cache).rejections();
    rig.afterwards(
        reads -> {
          long rejections = stats(cache).rejections() - before;
          Validity.verify(
              rejections >= 0.95 * reads,
              "the filter answered: it rejected %d of %d reads".formatted(rejections, reads));
        });
    return new Workload(rejected, cache::get, false);
  }

  /** Counts absent keys that pass, less those that the filter rejected and chose to let through. */
  private static double measuredRate(GuardedCache<String, Product> cache, long probes) {
    long letThroughBefore = stats(cache).letThrough();
    long passed = 0;
    long asked = 0;
    for (; asked < probes; asked += BATCH) {
      Collection<Lookup<Product>> answers =
          cache.lookupAll(Rejections.absent(asked, BATCH)).values();
      passed += answers.stream().filter(answer -> !answer.rejected()).count();
    }
    return (double) (passed - (stats(cache).letThrough() - letThroughBefore)) / asked;
  }

  private static FilterStats stats(GuardedCache<?, ?> cache) {
    FilterStats stats = Objects.requireNonNull(cache.filterStats());
    Validity.verify(stats.state() == FilterStats.State.READY, "the filter is ready: " + stats);
    return stats;
  }
}
