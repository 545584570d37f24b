package io.seawall.cli.drill;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/**
 * Remembers when each write's invalidation returned, to judge reads by. The writing node must see
 * the write from that moment on, and every other node a second later.
 */
final class WriteLedger {
  private static final long GRACE_NANOS = Duration.ofSeconds(1).toNanos();

  private record Write(long version, int node, long invalidatedNanos) {
    boolean wasDue(int readingNode, long readStartNanos) {
      return readStartNanos - invalidatedNanos > (readingNode == node ? 0 : GRACE_NANOS);
    }
  }

  private final Map<String, List<Write>> writes = new ConcurrentHashMap<>();
  private volatile LongPredicate outOfTouchAt = nanos -> false;

  /** Redis is failing, so nodes cannot be expected to hear of each other's writes. */
  void loseTouch() {
    outOfTouchAt = nanos -> true;
  }

  void regainTouch(long nowNanos) {
    outOfTouchAt = nanos -> nanos - nowNanos < 0;
  }

  void add(String key, long version, int node, long invalidatedNanos) {
    writes
        .computeIfAbsent(key, same -> new CopyOnWriteArrayList<>())
        .add(new Write(version, node, invalidatedNanos));
  }

  boolean isStale(Row row, int node, long readStartNanos) {
    return misses(row, write -> write.wasDue(node, readStartNanos));
  }

  /** Whether a stale read could not have known better. A node always knows its own writes. */
  boolean isExcused(Row row, int node, long readStartNanos) {
    return outOfTouchAt.test(readStartNanos)
        && !misses(row, write -> write.node() == node && write.wasDue(node, readStartNanos));
  }

  private boolean misses(Row row, Predicate<Write> due) {
    for (Write write : writes.getOrDefault(row.key(), List.of())) {
      if (write.version() > row.version() && due.test(write)) {
        return true;
      }
    }
    return false;
  }
}
