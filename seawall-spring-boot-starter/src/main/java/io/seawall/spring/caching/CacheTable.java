package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The list of caches that start-up logs. */
final class CacheTable {
  private CacheTable() {}

  static String of(Caches caches, CacheSetup setup, List<GuardedCache<?, ?>> handBuilt) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("cache", "values", "defences")));
    for (String name : caches.names()) {
      String type = caches.get(name).valueType().toString().replaceAll("[\\w.$]*[.$]", "");
      rows.add(List.of(name, type, setup.describe(name) + filter(caches.get(name).guarded())));
    }
    handBuilt.stream()
        .filter(cache -> !caches.names().contains(cache.name()))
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
