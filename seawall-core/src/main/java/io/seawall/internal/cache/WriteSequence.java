package io.seawall.internal.cache;

import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.WriteTarget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The order of one transaction's writes, in all caches. No clock can tell it later, because a
 * commit sends them together.
 */
final class WriteSequence {
  private final Map<Long, Integer> lastPositions = new HashMap<>();
  private int size;

  /** The position that the next write will have. */
  int size() {
    return size;
  }

  void add(List<WriteTarget> write) {
    write.forEach(target -> lastPositions.put(target.id(), size));
    size++;
  }

  boolean contains(WriteTarget target) {
    return lastPositions.containsKey(target.id());
  }

  /** Whether something that the entry depends on was written at that position, or later. */
  boolean outdates(Entry<?> entry, int position) {
    return entry.targets().stream()
        .anyMatch(target -> lastPositions.getOrDefault(target.id(), -1) >= position);
  }
}
