package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;

import io.seawall.CacheBuilder;
import io.seawall.FilterStats.State;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Row;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A source with a known set of rows, for caches with a filter. It starts with ids 1 to 1,000. */
public final class Table {
  public static final int ROWS = 1_000;

  public final Set<Long> ids = ConcurrentHashMap.newKeySet();
  public final AtomicInteger queries = new AtomicInteger();
  public final AtomicInteger scans = new AtomicInteger();
  private final Queue<Runnable> halfWay = new ConcurrentLinkedQueue<>();
  private final AtomicLong nextAbsent = new AtomicLong(-1);
  private final Fleet fleet;

  public Table(Fleet fleet) {
    this.fleet = fleet;
    LongStream.rangeClosed(1, ROWS).forEach(ids::add);
  }

  public Row find(long id) {
    queries.incrementAndGet();
    return ids.contains(id) ? new Row(id, 1) : null;
  }

  public Map<Long, Row> findAll(Set<Long> wanted) {
    Map<Long, Row> rows = new HashMap<>();
    wanted.forEach(id -> rows.put(id, find(id)));
    return rows;
  }

  /** The ids as they are when the stream is opened. */
  public Stream<Long> scan() {
    scans.incrementAndGet();
    List<Long> snapshot = List.copyOf(ids);
    Runnable event = halfWay.poll();
    return snapshot.stream()
        .peek(
            id -> {
              if (event != null && id.equals(snapshot.get(snapshot.size() / 2))) {
                event.run();
              }
            });
  }

  public void halfWayThroughNextScan(Runnable event) {
    halfWay.add(event);
  }

  /** Its filter may still be on its way. It has no local tier, which would answer first. */
  public GuardedCache<Long, Row> cache(
      Seawall node, UnaryOperator<CacheBuilder<Long, Row>> settings) {
    CacheBuilder<Long, Row> builder =
        fleet
            .rowsBuilder(node)
            .localSize(0)
            .sourceLag(Duration.ZERO)
            .filter(ROWS, this::scan, filter -> filter.minRebuildInterval(Duration.ZERO));
    return fleet.audited(settings.apply(builder).build(this::findAll, ROWS));
  }

  public GuardedCache<Long, Row> readyCache() {
    return filtering(cache(fleet.node(), builder -> builder));
  }

  public static GuardedCache<Long, Row> filtering(GuardedCache<Long, Row> cache) {
    awaitState(cache, State.READY);
    return cache;
  }

  public static void awaitState(GuardedCache<Long, Row> cache, State state) {
    eventually().until(() -> cache.filterStats().state(), state::equals);
  }

  /** Whether the filter turns the key away once its passes for this second are used up. */
  public boolean rejects(GuardedCache<Long, Row> cache, long id) {
    for (int i = 0; i < 100; i++) {
      Lookup<Row> other = cache.peek(nextAbsent.getAndDecrement());
      if (other != null && other.rejected()) {
        break;
      }
    }
    Lookup<Row> lookup = cache.peek(id);
    return lookup != null && lookup.rejected();
  }

  /**
   * Any one absent key may be a false positive, since the namespace seeds the hash. Ten are not.
   */
  public boolean rejectsAnyOfTenFrom(GuardedCache<Long, Row> cache, long firstId) {
    return LongStream.range(firstId, firstId + 10).anyMatch(id -> rejects(cache, id));
  }

  /** The rows that the filter hides. */
  public List<Long> hiddenFrom(GuardedCache<Long, Row> cache) {
    rejects(cache, 0);
    return cache.lookupAll(List.copyOf(ids)).entrySet().stream()
        .filter(row -> row.getValue().rejected())
        .map(Map.Entry::getKey)
        .toList();
  }
}
