package io.seawall.filter;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.CacheBuilder;
import io.seawall.FilterStats;
import io.seawall.FilterStats.State;
import io.seawall.GuardedCache;
import io.seawall.KeyEncoder;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Table;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** When a filter is built and rebuilt, on a single node. */
class FilterLifeTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Table table = new Table(fleet);

  @Test
  void readsPassUntilItIsReady() {
    Gate scan = new Gate();
    table.halfWayThroughNextScan(scan::pass);
    GuardedCache<Long, Row> cache = table.cache(fleet.node(), builder -> builder);
    scan.awaitArrival();

    assertThat(table.hiddenFrom(cache)).isEmpty();
    assertThat(cache.filterStats().state()).isEqualTo(State.BUILDING);
    assertThat(cache.ready()).isNotDone();
    scan.open();

    cache.ready().join();
    FilterStats stats = cache.filterStats();
    assertThat(stats.state()).isEqualTo(State.READY);
    assertThat(stats.keys()).isEqualTo(1_000);
    assertThat(stats.bits()).isBetween(9_600L, 11_000L);
    assertThat(stats.fill()).isBetween(0.4, 0.55);
    assertThat(stats.expectedRate()).isBetween(0.007, 0.01);
  }

  @Test
  void theStreamIsOpenedReadAndClosedOnOneThreadEvenIfItIsParallel() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    AtomicBoolean closed = new AtomicBoolean();
    Runnable note = () -> threads.add(Thread.currentThread());
    fleet
        .rowsBuilder(fleet.node())
        .filter(
            1_000,
            () -> {
              note.run();
              Stream<Long> ids = table.scan().parallel().peek(id -> note.run());
              return ids.onClose(note).onClose(() -> closed.set(true));
            })
        .build(table::find)
        .ready()
        .join();

    assertThat(closed).isTrue();
    assertThat(threads).hasSize(1).doesNotContain(Thread.currentThread());
  }

  @Test
  void aScanThatFailsHalfWayIsNeverTrustedAndIsRepeatedAfterARest() {
    IllegalStateException lost = new IllegalStateException("connection lost");
    Runnable failure =
        () -> {
          throw lost;
        };
    table.halfWayThroughNextScan(failure);
    GuardedCache<Long, Row> cache =
        table.cache(fleet.node(), builder -> builder.filter(1_000, table::scan));
    eventually().until(() -> table.scans.get() == 1);
    assertThat(table.hiddenFrom(cache)).isEmpty();
    assertThat(cache.filterStats().state()).isEqualTo(State.BUILDING);

    fleet.skip(Duration.ofMinutes(1));
    Table.filtering(cache);
    assertThat(table.scans).hasValue(2);

    table.halfWayThroughNextScan(failure);
    assertThatThrownBy(() -> cache.rebuildFilter().join()).hasCauseReference(lost);
    assertThat(cache.filterStats().state()).isEqualTo(State.READY);
  }

  @Test
  void aScanWaitsUntilTheSourceShowsTheLastWrite() {
    GuardedCache<Long, Row> cache =
        Table.filtering(
            table.cache(fleet.node(), builder -> builder.sourceLag(Duration.ofMinutes(5))));
    cache.invalidate(5_001L);
    var rebuilt = cache.rebuildFilter();
    eventually().during(Duration.ofMillis(600)).until(() -> table.scans.get() == 1);

    table.ids.add(5_001L);
    fleet.skip(Duration.ofMinutes(5));
    rebuilt.join();
    assertThat(table.rejects(cache, 5_001)).isFalse();
  }

  @Test
  void anInsertThatIsAnnouncedWithinSourceLagSuspendsNothing() {
    GuardedCache<Long, Row> cache =
        Table.filtering(
            table.cache(fleet.node(), builder -> builder.sourceLag(Duration.ofMinutes(5))));
    table.ids.add(5_001L);
    assertThat(cache.get(5_001L)).isNotNull();
    fleet.skip(Duration.ofMinutes(4));
    cache.invalidate(5_001L);
    fleet.skip(Duration.ofMinutes(4));

    eventually()
        .during(Duration.ofMillis(300))
        .until(() -> cache.filterStats().state() == State.READY && table.scans.get() == 1);
  }

  @Test
  void deletedRowsLeaveAtTheDailyRebuild() {
    GuardedCache<Long, Row> cache = table.readyCache();
    table.ids.removeIf(id -> id <= 10);
    cache.invalidateAll(LongStream.rangeClosed(1, 10).boxed().toList());
    assertThat(table.rejectsAnyOfTenFrom(cache, 1)).isFalse();

    fleet.skip(Duration.ofDays(1));
    eventually().until(() -> table.rejectsAnyOfTenFrom(cache, 1));
    assertThat(table.scans).hasValue(2);
  }

  @Test
  void manyReadsOfDeletedRowsCauseARebuild() {
    GuardedCache<Long, Row> cache = table.readyCache();
    table.ids.removeIf(id -> id > 500);
    LongStream.rangeClosed(501, 1_000).forEach(cache::get);

    eventually().until(() -> cache.filterStats().keys() == 500);
  }

  @Test
  void anOverfilledFilterSaysSoAndGrows() {
    GuardedCache<Long, Row> cache =
        table.cache(fleet.node(), builder -> builder.filter(100, table::scan));
    Table.awaitState(cache, State.SATURATED);
    assertThat(table.hiddenFrom(cache)).isEmpty();

    fleet.skip(Duration.ofMinutes(1));
    assertThat(Table.filtering(cache).filterStats().bits()).isGreaterThan(12_000);
  }

  @Test
  void ordinaryTrafficFindsRowsHoweverTheyWereInserted() {
    GuardedCache<Long, Row> cache = table.readyCache();
    LongStream.range(9_000, 9_020).forEach(table.ids::add);

    assertThat(LongStream.range(9_000, 9_020).mapToObj(cache::get)).doesNotContainNull();
  }

  @Test
  void aHungKeyStreamIsAbandonedAndAnotherScanTakesItsPlace() {
    Gate hung = new Gate();
    table.halfWayThroughNextScan(hung::pass);
    GuardedCache<Long, Row> cache = table.cache(fleet.node(), builder -> builder);
    hung.awaitArrival();

    eventually()
        .until(
            () -> {
              fleet.skip(Duration.ofSeconds(10));
              return table.scans.get() > 1;
            });
    assertThat(table.hiddenFrom(Table.filtering(cache))).isEmpty();
    hung.open();
  }

  @Test
  void anEncoderThatMayAddATenantIsRefusedAndOneOfTheKeyAloneWorks() {
    Seawall node = fleet.node();
    Function<Long, byte[]> bytes = id -> BigInteger.valueOf(id).toByteArray();
    assertThatThrownBy(() -> table.cache(node, builder -> builder.keyEncoder(bytes::apply)))
        .hasMessageContaining("filter and keyEncoder conflict");

    GuardedCache<Long, Row> cache =
        table.cache(node, builder -> builder.keyEncoder(KeyEncoder.ofKeyAlone(bytes)));
    assertThat(table.hiddenFrom(Table.filtering(cache))).isEmpty();
  }

  @Test
  void impossibleSettingsAreRefused() {
    CacheBuilder<Long, Row> builder = fleet.rowsBuilder(fleet.node());
    assertThatThrownBy(() -> builder.filter(0, table::scan))
        .hasMessage("expectedKeys must be at least 1, not 0");
    assertThatThrownBy(() -> builder.filter(1, table::scan, filter -> filter.falsePositiveRate(1)))
        .hasMessageContaining("falsePositiveRate must be from");
    assertThatThrownBy(() -> builder.filter(Long.MAX_VALUE, table::scan).build(table::find))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("more than half of this JVM's heap");
  }
}
