package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.report.Validity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Workloads on a filled cache. Redis's own count of lookups tells which tier answered. */
final class Hits {
  /** Room for a node's polling in the background, at most about 1% of a thread's time. */
  private static final int IDLE_LOOKUPS_PER_SECOND = 200;

  private static final int ROWS = 8_192;

  private Hits() {}

  static List<String> keys() {
    return Catalogue.keys(ROWS);
  }

  static Map<String, Product> products() {
    return keys().stream().collect(Collectors.toMap(key -> key, Catalogue::product));
  }

  static Workload fromMemory(Rig rig, Function<String, ? extends @Nullable Object> read) {
    Workload workload = ofEveryProduct(read);
    long before = lookups(rig);
    long start = System.nanoTime();
    rig.afterwards(
        reads -> {
          long lookups = lookups(rig) - before;
          double seconds = (System.nanoTime() - start) / 1e9;
          Validity.verify(
              lookups < IDLE_LOOKUPS_PER_SECOND * seconds,
              "memory answered: Redis had %d lookups in %.1f s".formatted(lookups, seconds));
        });
    return workload;
  }

  static Workload fromRedis(Rig rig, Function<String, ? extends @Nullable Object> read) {
    Workload workload = ofEveryProduct(read);
    long before = lookups(rig);
    rig.afterwards(
        reads -> {
          // Threads that ask for one key at the same moment may share a lookup.
          long lookups = lookups(rig) - before;
          Validity.verify(
              lookups >= 0.98 * reads,
              "Redis answered: it had %d lookups for %d reads".formatted(lookups, reads));
        });
    return workload;
  }

  private static Workload ofEveryProduct(Function<String, ? extends @Nullable Object> read) {
    for (String key : keys()) {
      Object value = read.apply(key);
      Object product = value instanceof ProductBean bean ? bean.toRecord() : value;
      Validity.verify(
          Catalogue.product(key).equals(product), key + " reads as its row: " + product);
    }
    List<String> keys = keys();
    Collections.shuffle(keys, new Random(1));
    return new Workload(keys, read, true);
  }

  private static long lookups(Rig rig) {
    return Long.parseLong(rig.redis().info("stats").get("keyspace_hits"));
  }
}
