package io.seawall.cli.drill;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/**
 * Remembers when each write's invalidation returned, to judge reads by. The writing node must see
 * the write from that moment on, and every other node a second later.
 */
final class WriteLedger {
  private static final long GRACE_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int DEAD_NODE = -1;

  private record Write(long version, int node, long invalidatedNanos) {
    boolean wasDue(int readingNode, long readStartNanos) {
      return readStartNanos - invalidatedNanos > (readingNode == node ? 0 : GRACE_NANOS);
    }
  }

  private final Map<String, List<Write>> writes = new ConcurrentHashMap<>();

  /**
   * The keys that were written during a fault, and whether the one query that any write costs is
   * past.
   */
  private final Map<String, AtomicBoolean> writtenInFault = new ConcurrentHashMap<>();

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
    if (outOfTouchAt.test(invalidatedNanos)) {
      writtenInFault.put(key, new AtomicBoolean());
    }
  }

  /** A commit whose writer died. Only a write that is made again leads to a query. */
  void addUnfinished(String key, long version, long dueNanos) {
    add(key, version, DEAD_NODE, dueNanos - GRACE_NANOS);
    writtenInFault.put(key, new AtomicBoolean(true));
  }

  boolean isOutdated(Row row) {
    return misses(row, write -> true);
  }

  /** Call it once for each query. See {@link ExplainedQueries#repeated}. */
  boolean isRepeated(Row row) {
    AtomicBoolean loaded = writtenInFault.get(row.key());
    return loaded != null && loaded.getAndSet(true);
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
