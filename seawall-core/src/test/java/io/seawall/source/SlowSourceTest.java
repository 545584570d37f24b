package io.seawall.source;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.testing.Database;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A source that is slow but healthy fails no caller. The node has its default settings. */
class SlowSourceTest {
  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final Database database = fleet.database;
  private final Seawall node = fleet.node(it -> it.maxSlowWaiters(100));
  private final GuardedCache<Long, Row> rows =
      fleet.audited(node.cache("rows", Long.class, Row.class).jitter(0).build(database::find));

  @Test
  void twoHundredThreadsMayWaitThreeSecondsForOneLoad() throws Exception {
    Gate load = database.pauseNext();
    List<Future<Row>> callers = fleet.start(200, () -> rows.get(1L));
    fleet.awaitWaiters(199);

    fleet.skipAndTick(ofSeconds(3));
    load.open();

    assertThat(results(callers)).containsOnly(new Row(1, 1));
  }

  @Test
  void callersWaitForALoadUntilItTimesOut() throws Exception {
    Gate load = database.pauseNext();
    List<Future<Row>> callers = new ArrayList<>(fleet.start(5, () -> rows.get(1L)));
    fleet.awaitWaiters(4);
    Stream.generate(() -> rows.getAsync(1L)).limit(1_000).forEach(callers::add);

    fleet.skipAndTick(ofSeconds(29));
    load.open();

    assertThat(results(callers)).containsOnly(new Row(1, 1));
    assertThat(database.queries()).isOne();
  }

  @Test
  void aLoadThatHangsHoldsAHundredMoreThreadsAtMost() {
    Gate load = database.pauseNext();
    List<Future<Row>> callers = fleet.start(151, () -> rows.get(1L));
    fleet.awaitWaiters(150);

    fleet.skipAndTick(ofSeconds(4));

    eventually().until(() -> callers.stream().filter(Future::isDone).count() == 50);
    assertThatThrownBy(() -> rows.get(1L)).hasMessageContaining("100 callers (maxSlowWaiters)");
    assertThat(rows.get(2L)).isEqualTo(new Row(2, 1));
    load.open();
  }

  @Test
  void theCallersOfOneKeyWaitForAPermitTogetherAndNotInTurn() {
    GuardedCache<Long, Row> cache =
        fleet.nodeWithPermits(1).cache("rows", Long.class, Row.class).build(database::find);
    Gate load = database.pauseNext();
    cache.getAsync(1L);
    load.awaitArrival();
    List<Future<Row>> callers = fleet.start(20, () -> cache.get(2L));
    fleet.awaitWaiters(20);

    fleet.skipAndTick(ofSeconds(6));

    eventually().until(() -> callers.stream().allMatch(Future::isDone));
    load.open();
  }

  @Test
  void callersWaitForAPermitAsLongAsTheQueueMovesAndNothingShowsOverload() {
    List<Gate> first = Stream.generate(database::pauseNext).limit(16).toList();
    List<CompletableFuture<Row>> reads = ids(1, 40).stream().map(rows::getAsync).toList();
    first.forEach(Gate::awaitArrival);
    Gate later = database.pauseAll();

    for (int i = 0; i < 3; i++) {
      fleet.skipAndTick(ofMillis(2_900));
      first.get(i).open();
      later.awaitArrivals(i + 1);
    }
    first.forEach(Gate::open);
    later.open();

    assertThat(reads).map(CompletableFuture::join).hasSize(40);
  }

  @Test
  void maxWaitLimitsTheWaitForALoadIfItIsSet() {
    GuardedCache<Long, Row> brief =
        node.cache("brief", Long.class, Row.class).maxWait(ofSeconds(2)).build(database::find);
    Gate load = database.pauseNext();
    brief.getAsync(1L);
    load.awaitArrival();
    CompletableFuture<Row> waiter = brief.getAsync(1L);

    fleet.skipAndTick(ofSeconds(3));

    assertThatThrownBy(waiter::join).hasMessageContaining("2000 ms (maxWait)");
    load.open();
  }

  /** The loads take real time, which the limit measures. No deadline passes on the frozen clock. */
  @Test
  void theLimitGrowsWhileLoadsQueueAndGetNoSlower() {
    Executor later = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS);
    List<CompletableFuture<Row>> reads =
        ids(1, 3_000).stream()
            .map(
                id ->
                    rows.getAsync(
                        id,
                        (key, control) ->
                            CompletableFuture.supplyAsync(() -> new Row(key, 1), later)))
            .toList();

    eventually().until(() -> node.status().sources().get(0).limit() > 16);

    assertThat(reads).map(CompletableFuture::join).map(Row::id).isEqualTo(ids(1, 3_000));
  }

  @Test
  void aFailedRefreshAheadLeavesItsCallerWithTheValue() {
    rows.get(1L);
    fleet.skip(ofMinutes(29));
    database.failWith(new RuntimeException("503"));

    assertThat(rows.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.LOCAL, false));
    assertThat(rows.stats().loadFailures()).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConnectionPoolLimitsOnlyLoadsThatUseIt(boolean usePool) {
    AtomicInteger running = new AtomicInteger();
    Seawall pooled =
        fleet.node(
            it ->
                it.source(
                    "default",
                    db ->
                        db.minConcurrentLoads(8)
                            .connectionPool(4, () -> usePool ? running.get() : 0)));
    GuardedCache<Long, Row> cache = fleet.rows(pooled, it -> it);
    CompletableFuture<Row> row = new CompletableFuture<>();
    ids(1, 20)
        .forEach(
            id ->
                cache.getAsync(
                    id,
                    (key, control) -> {
                      running.incrementAndGet();
                      return row;
                    }));
    eventually().until(() -> running.get() == 4);

    fleet.skipAndTick(ofMillis(1));
    fleet.skipAndTick(ofMillis(500));

    assertThat(pooled.status().sources().get(0).running()).isEqualTo(usePool ? 4 : 8);
    row.complete(new Row(1, 1));
  }
}
