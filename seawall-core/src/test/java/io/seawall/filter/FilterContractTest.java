package io.seawall.filter;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.FilterStats;
import io.seawall.FilterStats.State;
import io.seawall.GuardedCache;
import io.seawall.Row;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Table;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the filter promises on every deployment. */
@ParameterizedClass
@EnumSource(value = Deployment.class, mode = EnumSource.Mode.MATCH_NONE, names = "LIKE_.*")
class FilterContractTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Table table = new Table(fleet);

  @Parameter Deployment deployment;

  /** Two nodes, or without Redis the same one twice. */
  private GuardedCache<Long, Row> a;

  private GuardedCache<Long, Row> b;

  @BeforeEach
  void startNodes() {
    fleet.on(deployment);
    a = table.readyCache();
    b = deployment == Deployment.NO_REDIS ? a : table.readyCache();
  }

  @Test
  void oneNodeScansAndAboutOneAbsentKeyInAHundredReachesTheSource() {
    LongStream.range(1_000_000, 1_020_000).forEach(id -> assertThat(b.get(id)).isNull());

    FilterStats stats = b.filterStats();
    assertThat(table.queries.get() - stats.letThrough())
        .as("a filter of 20 blocks varies widely around 200")
        .isBetween(50L, 500L);
    assertThat(stats.rejections() + table.queries.get()).isEqualTo(20_000);
    assertThat(table.hiddenFrom(b)).isEmpty();
    assertThat(table.scans).hasValue(1);
  }

  @Test
  void writesAddTheirKeysOnEveryNodeAlsoDuringARebuild() {
    table.ids.add(5_001L);
    a.invalidate(5_001L);
    assertThat(table.rejects(a, 5_001)).isFalse();

    Gate scan = new Gate();
    table.halfWayThroughNextScan(scan::pass);
    List<CompletableFuture<Void>> rebuilds = List.of(a.rebuildFilter(), b.rebuildFilter());
    scan.awaitArrival();
    table.ids.addAll(List.of(5_002L, 5_003L));
    a.invalidate(5_002L);
    b.put(5_003L, new Row(5_003, 1));
    fleet.awaitLog();
    assertThat(table.rejects(a, 5_003) || table.rejects(b, 5_002)).isFalse();
    eventually().until(() -> table.rejectsAnyOfTenFrom(a, 7_000));
    scan.open();
    rebuilds.forEach(CompletableFuture::join);

    assertThat(table.hiddenFrom(a)).isEmpty();
    assertThat(table.hiddenFrom(b)).isEmpty();
  }

  @Test
  void aRowThatNobodyAnnouncedIsFoundAndSuspendsTheFilterUntilItIsRebuilt() {
    List<Long> unannounced = LongStream.range(6_000, 6_010).boxed().toList();
    table.ids.addAll(unannounced);
    assertThat(a.getAll(unannounced)).hasSize(10);

    Gate scan = new Gate();
    table.halfWayThroughNextScan(scan::pass);
    fleet.skip(Duration.ofSeconds(2));
    Table.awaitState(a, State.SUSPENDED);
    Table.awaitState(b, State.SUSPENDED);
    assertThat(table.rejects(b, 6_002)).isFalse();
    scan.open();

    assertThat(table.hiddenFrom(Table.filtering(b))).isEmpty();
    assertThat(table.scans).hasValue(2);
  }

  @Test
  void aClearAfterABulkImportHidesNoRow() {
    LongStream.range(8_000, 8_100).forEach(table.ids::add);
    a.clear();
    assertThat(table.hiddenFrom(a)).isEmpty();
    fleet.awaitLog();
    assertThat(table.hiddenFrom(b)).isEmpty();

    assertThat(table.hiddenFrom(Table.filtering(b))).isEmpty();
  }
}
