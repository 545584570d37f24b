package io.seawall.benchmarks.scale;

import static java.util.stream.Collectors.toMap;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.benchmarks.report.Heap;
import io.seawall.benchmarks.report.Validity;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** One {@code getAll} that loads every key, and one that finds them all in Redis. */
final class BulkRead {
  private static final int BATCH = 1_000;
  private static final Pattern CLIENT_BYTES = Pattern.compile("tot-mem=(\\d+)");

  private BulkRead() {}

  static void measure(Costs costs) {
    List<String> keys = Nodes.keys(costs.size);
    try (Nodes nodes = new Nodes()) {
      GuardedCache<String, String> cache =
          Nodes.cache(nodes.start(), "rows")
              .localSize(0)
              .build(batch -> batch.stream().collect(toMap(key -> key, Nodes::value)), BATCH);
      Runnable read =
          () -> Validity.verify(cache.getAll(keys).size() == costs.size, "every key has a value");
      long empty = storedBytes(nodes);
      measure(costs, "Load", read);
      measure(costs, "Redis hit", read);
      long content = keys.stream().mapToLong(key -> key.length() + Nodes.VALUE_BYTES).sum();
      costs.memory("Redis memory beside key and value", storedBytes(nodes) - empty - content);
      CacheStats stats = cache.stats();
      Validity.verify(
          stats.loadedKeys() == costs.size && stats.redisHits() == costs.size,
          "each key was loaded once and then found in Redis");
    }
  }

  private static void measure(Costs costs, String what, Runnable read) {
    System.gc();
    long before = Heap.allocated();
    costs.time(what, read);
    costs.memory(what + ", allocation", Heap.allocated() - before);
  }

  /** Leaves out the buffers of connections, which a large read swells for a while. */
  private static long storedBytes(Nodes nodes) {
    String clients = Objects.requireNonNull(nodes.redis.text("CLIENT", "LIST"));
    long buffers =
        CLIENT_BYTES.matcher(clients).results().mapToLong(m -> Long.parseLong(m.group(1))).sum();
    return nodes.info("memory", "used_memory") - buffers;
  }
}
