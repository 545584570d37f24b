package io.seawall.testing;

import io.seawall.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A source that counts its queries, and can be paused or broken. Positive ids start at version 1.
 */
public final class Database {
  private final Map<Long, Long> versions = new ConcurrentHashMap<>();
  private final Queue<Gate> pauses = new ConcurrentLinkedQueue<>();
  private final AtomicInteger queries = new AtomicInteger();
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicInteger peak = new AtomicInteger();
  private volatile Gate everyQuery;
  private volatile Throwable failure;

  public Row find(long id) throws Throwable {
    return findAll(Set.of(id)).get(id);
  }

  public Map<Long, Row> findAll(Set<Long> ids) throws Throwable {
    peak.accumulateAndGet(running.incrementAndGet(), Math::max);
    try {
      Map<Long, Row> rows = new HashMap<>();
      ids.stream()
          .filter(id -> version(id) > 0)
          .forEach(id -> rows.put(id, new Row(id, version(id))));
      Throwable broken = failure;
      Gate gate = everyQuery != null ? everyQuery : pauses.poll();
      queries.incrementAndGet();
      if (gate != null) {
        gate.pass();
      }
      if (broken != null) {
        throw broken;
      }
      return rows;
    } finally {
      running.decrementAndGet();
    }
  }

  /** Commits the row's next version, or inserts it. */
  public Row update(long id) {
    return new Row(id, versions.compute(id, (key, old) -> version(id) + 1));
  }

  /** The next query reads its rows, and then stands at the gate. */
  public Gate pauseNext() {
    Gate gate = new Gate();
    pauses.add(gate);
    return gate;
  }

  public Gate pauseAll() {
    everyQuery = new Gate();
    return everyQuery;
  }

  /** Queries that begin from now on throw this, or work again if it is null. */
  public void failWith(Throwable thrown) {
    failure = thrown;
  }

  public int queries() {
    return queries.get();
  }

  /** The most queries that ever ran at once. */
  public int peak() {
    return peak.get();
  }

  private long version(long id) {
    return versions.getOrDefault(id, id > 0 ? 1L : 0L);
  }
}
