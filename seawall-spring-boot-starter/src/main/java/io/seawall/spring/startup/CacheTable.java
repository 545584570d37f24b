package io.seawall.spring.startup;

import io.seawall.GuardedCache;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.routing.CacheSetup;
import io.seawall.spring.routing.PartitionRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The list of caches that start-up logs. */
final class CacheTable {
  private CacheTable() {}

  static String of(PartitionRegistry caches, CacheSetup setup, List<GuardedCache<?, ?>> handBuilt) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("cache", "values", "defences")));
    Map<String, ServedCache> served = caches.byName();
    served.forEach(
        (name, cache) -> {
          String type = cache.valueType().toString().replaceAll("[\\w.$]*[.$]", "");
          String defences = setup.describe(cache.partition.requested(), cache.partition.lifespan());
          rows.add(List.of(name, type, defences + filter(cache.guarded())));
        });
    caches.servedNames().stream()
        .filter(name -> !served.containsKey(name))
        .forEach(name -> rows.add(List.of(name, "", "opened at its first use")));
    handBuilt.stream()
        .filter(cache -> !served.containsKey(cache.name()))
        .forEach(cache -> rows.add(List.of(cache.name(), "", "built by hand" + filter(cache))));
    String format = "  %-" + width(rows, 0) + "s  %-" + width(rows, 1) + "s  %s";
    return rows.stream()
        .map(row -> format.formatted(row.toArray()))
        .collect(Collectors.joining("\n"));
  }

  private static String filter(GuardedCache<?, ?> cache) {
    return cache.filterStats() == null ? "" : ", filter";
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
