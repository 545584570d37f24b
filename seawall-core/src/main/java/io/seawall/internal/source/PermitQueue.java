package io.seawall.internal.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The loads that wait for a permit. Each cache has a line of its own, and the cache with the fewest
 * running loads goes first, so a flood of misses in one cannot starve the others.
 */
final class PermitQueue {
  private static final Comparator<CacheHealth> FEWEST_RUNNING =
      Comparator.<CacheHealth>comparingInt(cache -> cache.running)
          .thenComparingLong(cache -> cache.lastGrant);

  private final Map<CacheHealth, Set<Permit>> lines = new HashMap<>();
  private int size;

  int size() {
    return size;
  }

  void add(Permit permit) {
    lines.computeIfAbsent(permit.cache(), cache -> new LinkedHashSet<>()).add(permit);
    size++;
  }

  void remove(Permit permit) {
    Set<Permit> line = lines.get(permit.cache());
    if (line != null && line.remove(permit)) {
      size--;
      if (line.isEmpty()) {
        lines.remove(permit.cache());
      }
    }
  }

  /** The next load, among those at the head of a line that pass the test. */
  @Nullable Permit next(Predicate<Permit> mayStart) {
    Permit best = null;
    for (Set<Permit> line : lines.values()) {
      Permit head = line.iterator().next();
      if ((best == null || FEWEST_RUNNING.compare(head.cache(), best.cache()) < 0)
          && mayStart.test(head)) {
        best = head;
      }
    }
    return best;
  }

  List<Permit> all() {
    return lines.values().stream().flatMap(Set::stream).toList();
  }

  List<Permit> ofFailingCaches() {
    List<Permit> permits = new ArrayList<>(0);
    lines.forEach(
        (cache, line) -> {
          if (cache.isFailing()) {
            permits.addAll(line);
          }
        });
    return permits;
  }
}
