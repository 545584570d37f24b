package io.seawall.soak;

import io.seawall.soak.Event.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The writes, samples and faults of one round. Reads are judged against it, and not kept. */
final class History {
  private record Key(Subject cache, int row) {}

  final List<Disturbance> disturbances = new ArrayList<>();

  private final Map<Key, NavigableMap<Long, Write>> writes = new HashMap<>();
  private final Map<Integer, Timeline> timelines = new HashMap<>();

  void add(Write write) {
    writesOf(write.cache(), write.row()).put(write.version(), write);
  }

  /** By version. */
  NavigableMap<Long, Write> writesOf(Subject cache, int row) {
    return writes.computeIfAbsent(new Key(cache, row), key -> new TreeMap<>());
  }

  Timeline of(int node) {
    return timelines.computeIfAbsent(node, id -> new Timeline());
  }

  long completeUntil() {
    return timelines.values().stream().mapToLong(Timeline::completeUntil).min().orElse(Time.NEVER);
  }

  /**
   * Whether there is evidence that the node was cut off or not running at some time in the span.
   */
  boolean troubled(int node, long from, long to) {
    for (Disturbance fault : disturbances) {
      if (fault.concerns(node) && fault.start() <= to && fault.noticedBy() >= from) {
        return true;
      }
    }
    return of(node).stalled(from, to) || of(node).lostRedis(from, to);
  }
}
