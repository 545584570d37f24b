package io.seawall.cli.drill;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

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

  void add(String key, long version, int node, long invalidatedNanos) {
    writes
        .computeIfAbsent(key, same -> new CopyOnWriteArrayList<>())
        .add(new Write(version, node, invalidatedNanos));
  }

  boolean isStale(Row row, int node, long readStartNanos) {
    for (Write write : writes.getOrDefault(row.key(), List.of())) {
      if (write.version() > row.version() && write.wasDue(node, readStartNanos)) {
        return true;
      }
    }
    return false;
  }
}
