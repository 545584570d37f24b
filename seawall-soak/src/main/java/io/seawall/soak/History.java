package io.seawall.soak;

import io.seawall.soak.Disturbance.Kind;
import io.seawall.soak.Event.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The writes, samples and faults of one round. Reads are judged against it, and not kept. */
final class History {
  private static final long HEAP_RECOVERY = 5 * Time.SECOND;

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

  long unfinishedWrites() {
    return writes.values().stream()
        .flatMap(row -> row.values().stream())
        .filter(write -> write.end() == Time.NEVER && write.committed() != Time.NEVER)
        .count();
  }

  Timeline of(int node) {
    return timelines.computeIfAbsent(node, id -> new Timeline());
  }

  long completeUntil() {
    return timelines.values().stream().mapToLong(Timeline::completeUntil).min().orElse(Time.NEVER);
  }

  /** Whether there is evidence that the node could not use Redis at some time in the span. */
  boolean cutOff(int node, long from, long to) {
    return cutOffUntil(node, to) >= from;
  }

  /** Whether the node could use Redis for so long without a break, somewhere in the span. */
  boolean inTouchFor(long length, int node, long from, long to) {
    for (long start = from; start + length <= to; ) {
      long until = cutOffUntil(node, start + length);
      if (until < start) {
        return true;
      }
      start = until + 1;
    }
    return false;
  }

  /** Whether the node's heap is full at that time, or it is still entitled to recover from that. */
  boolean lacksHeap(int node, long time) {
    return disturbances.stream()
        .anyMatch(
            it ->
                it.kind() == Kind.HEAP
                    && it.node() == node
                    && it.start() <= time
                    && time <= it.end() + HEAP_RECOVERY);
  }

  /** The end of the last such trouble that began before {@code to}. */
  private long cutOffUntil(int node, long to) {
    long until = of(node).lostRedisUntil(to);
    for (Disturbance fault : disturbances) {
      if (fault.kind() == Kind.REDIS && fault.concerns(node) && fault.start() <= to) {
        until = Math.max(until, fault.noticedBy());
      }
    }
    return until;
  }
}
