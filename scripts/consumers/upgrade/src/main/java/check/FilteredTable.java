package check;

import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Seawall;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A cache with a filter, over a table that begins with a thousand rows. */
final class FilteredTable<K> {
  private static final int ROWS = 1000;

  private final Seawall seawall;
  private final Class<K> keyClass;
  private final LongFunction<K> keyOf;
  private GuardedCache<K, String> cache;

  FilteredTable(Seawall seawall, Class<K> keyClass, LongFunction<K> keyOf) {
    this.seawall = seawall;
    this.keyClass = keyClass;
    this.keyOf = keyOf;
  }

  /** Builds the cache, which scans the table unless Redis has a filter that it can use. */
  String open() {
    cache =
        seawall
            .cache("filtered-" + keyClass.getSimpleName(), keyClass, String.class)
            .filter(10 * ROWS, () -> keys(0, ROWS))
            .build(key -> null);
    cache.ready().join();
    return state();
  }

  /** Announces another thousand rows. */
  void insert() {
    cache.invalidateAll(keys(ROWS, 2 * ROWS).toList());
  }

  /** The filter only estimates its keys. */
  long thousandsOfKeys() {
    return (cache.filterStats().keys() + ROWS / 10) / ROWS;
  }

  /** Reads that many rows, and a thousand keys that have none. */
  String probe(int rows) {
    long found = keys(0, rows).filter(key -> cache.get(key, any -> "row") != null).count();
    long rejected = keys(-rows - ROWS, -rows).map(cache::lookup).filter(Lookup::rejected).count();
    return "found %d rows, rejected %s others, %s"
        .formatted(found, rejected > ROWS / 2 ? "most" : rejected, state());
  }

  private String state() {
    FilterStats stats = cache.filterStats();
    return stats.state() + " after " + stats.scans() + " scans";
  }

  private Stream<K> keys(long from, long to) {
    return LongStream.range(from, to).mapToObj(keyOf);
  }
}
