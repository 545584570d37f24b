package io.seawall.memory;

import static io.seawall.testing.Fleet.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Loader;
import io.seawall.Origin;
import io.seawall.Seawall;
import io.seawall.testing.Fleet;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The caches of a node share one budget. Here it has room for 85 values of 10,000 bytes. */
class HeapBudgetTest {
  private static final int SIZE = 10_000;

  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final Seawall node = fleet.node(builder -> builder.localHeapBytes(1_000_000));

  @Test
  void oneCacheMayUseAllOfItAndTwoShareIt() {
    var first = cache("first", id -> new byte[SIZE]);
    var second = cache("second", id -> new byte[SIZE]);

    ids(1, 500).forEach(first::get);
    assertThat(first.stats().localEntries()).isBetween(80L, 85L);

    ids(1, 500).forEach(second::get);
    assertThat(List.of(first, second))
        .allSatisfy(cache -> assertThat(cache.stats().localEntries()).isBetween(38L, 45L));
  }

  @Test
  void aSmallCacheIsSafeFromALargeOneAndFromAbsentKeys() {
    var small = cache("small", id -> id > 0 ? new byte[SIZE] : null);
    var large = cache("large", id -> new byte[SIZE]);
    ids(1, 30).forEach(small::get);

    ids(1, 500).forEach(large::get);
    ids(-5_000, -1).forEach(small::get);

    assertThat(ids(1, 30)).allMatch(id -> small.lookup(id).origin() == Origin.LOCAL);
    assertThat(small.stats().absentMarkers()).isBetween(400L, 500L);
  }

  @Test
  void keysThatAreHitOutlastAScan() {
    var cache = cache("rows", id -> new byte[SIZE]);
    long hotLoads = 0;

    for (int first = 1_000; first < 5_000; first += 200) {
      hotLoads +=
          ids(1, 20).stream().filter(id -> cache.lookup(id).origin() == Origin.SOURCE).count();
      ids(1, 20).forEach(cache::get);
      ids(first, first + 199).forEach(cache::get);
    }

    assertThat(hotLoads).isBetween(20L, 40L);
  }

  @Test
  void writesGiveTheirRoomBack() {
    var cache = cache("rows", id -> new byte[SIZE]);

    for (int round = 0; round < 5; round++) {
      ids(1, 80).forEach(id -> cache.put(id, new byte[SIZE]));
      cache.invalidateAll(ids(1, 40));
      ids(1, 80).forEach(cache::get);
    }
    cache.clear();
    ids(1, 80).forEach(cache::get);

    assertThat(cache.stats().evictions()).isZero();
  }

  @Test
  void aValueOverTheBudgetIsAnsweredAndEvictsNothing() {
    var cache = cache("rows", id -> new byte[id == 0 ? 2_000_000 : SIZE]);
    ids(1, 50).forEach(cache::get);

    assertThat((byte[]) cache.get(0L)).hasSize(2_000_000);

    assertThat(cache.stats().localEntries()).isEqualTo(50);
  }

  @Test
  void valuesKeptByReferenceCountWithoutWhatTheyShare() {
    List<byte[]> service = List.of(new byte[400_000]);
    var cache =
        cache(
            "lambdas",
            id -> {
              byte[] own = new byte[SIZE];
              return (IntSupplier) () -> own.length + service.size();
            });

    ids(1, 500).forEach(cache::get);

    assertThat(cache.stats().unstorableValues()).isEqualTo(500);
    assertThat(cache.stats().localEntries()).isBetween(80L, 85L);
  }

  private GuardedCache<Long, Object> cache(String name, Loader<Long, Object> loader) {
    return fleet.audited(node.cache(name, Long.class, Object.class).build(loader));
  }
}
