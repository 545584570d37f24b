package io.seawall.source;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One key or one cache that fails or hangs does not stop the others, and a hang is known early. */
class FailingSourceTest {
  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final Database database = fleet.database;
  private final Seawall node = fleet.node();
  private final GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
  private final GuardedCache<Long, Long> healthy =
      node.cache("healthy", Long.class, Long.class).build(id -> id);

  @Test
  void oneKeyDoesNotOpenItsCachesBreaker() {
    database.failWith(new SocketTimeoutException());
    for (int i = 0; i < 50; i++) {
      assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
    }
    database.failWith(null);

    assertThat(isFailing()).isFalse();
    assertThat(rows.get(2L)).isEqualTo(new Row(2, 1));
  }

  /** The limit measures real time, in rounds of 100 ms. */
  @Test
  void oneKeyDoesNotLowerTheLimit() {
    Gate others = new Gate();
    ids(1, 15)
        .forEach(
            id ->
                healthy.getAsync(
                    id,
                    (key, control) -> {
                      others.pass();
                      return completedFuture(key);
                    }));
    others.awaitArrivals(15);
    database.failWith(new SocketTimeoutException());

    for (long start = System.nanoTime(); System.nanoTime() - start < ofMillis(400).toNanos(); ) {
      assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
      assertThat(node.status().sources().get(0).limit()).isEqualTo(16);
    }
    others.open();
  }

  @Test
  void putIfAbsentIsNotFailedOrHeldUpByALoadOfItsKey() throws Exception {
    IntegratedCache<Long, Row> integrated = (IntegratedCache<Long, Row>) rows;
    database.failWith(new IllegalStateException());
    Gate failing = database.pauseNext();
    rows.getAsync(1L);
    failing.awaitArrival();
    Gate hung = database.pauseNext();
    rows.getAsync(2L);
    hung.awaitArrival();
    List<Future<Lookup<Row>>> puts =
        ids(1, 2).stream()
            .map(id -> fleet.start(() -> integrated.putIfAbsent(id, new Row(id, 7))))
            .toList();
    fleet.awaitWaiters(2);

    failing.open();
    assertThat(puts.get(0).get()).isNull();
    fleet.skipAndTick(ofSeconds(2));

    assertThat(puts.get(1).get(20, TimeUnit.SECONDS)).isNull();
    assertThat(rows.getAll(ids(1, 2)).values()).extracting(Row::version).containsExactly(7L, 7L);
    hung.open();
  }

  @Test
  void oneCachesOpenBreakerLeavesTheOthersAlone() {
    openTheBreaker();

    assertThat(healthy.getAll(ids(1, 60))).hasSize(60);
    assertThat(isFailing()).isTrue();
  }

  @Test
  void oneCacheWhoseLoadsFillTheLimitLeavesRoomForAnother() {
    Gate loads = database.pauseAll();
    ids(1, 100).forEach(rows::getAsync);
    loads.awaitArrivals(16);

    fleet.skipAndTick(ofMillis(100));

    assertThat(healthy.getAll(ids(1, 60))).hasSize(60);
    assertThat(database.queries()).isEqualTo(16);
    loads.open();
  }

  @Test
  void aFloodInOneCacheDoesNotQueueAheadOfAnother() throws Exception {
    Seawall small = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> flooded = fleet.rows(small, cache -> cache);
    Gate first = database.pauseNext();
    Gate second = database.pauseNext();
    ids(1, 50).forEach(flooded::getAsync);
    first.awaitArrival();
    Future<Long> other = small.cache("other", Long.class, Long.class).build(id -> id).getAsync(7L);

    first.open();

    assertThat(other.get(20, TimeUnit.SECONDS)).isEqualTo(7);
    second.open();
  }

  @Test
  void loadsThatHangAreKnownWithinThreeSecondsAndBringOutStaleValues() throws Exception {
    rows.getAll(ids(1, 30));
    fleet.skip(ofMinutes(31));
    Gate loads = database.pauseAll();
    ids(1, 16).forEach(rows::getAsync);
    loads.awaitArrivals(16);
    Future<Lookup<Row>> follower = fleet.start(() -> rows.lookup(1L));
    Future<Lookup<Row>> queued = fleet.start(() -> rows.lookup(17L));
    Future<Row> withoutStaleValue = rows.getAsync(99L);
    fleet.awaitWaiters(3);

    fleet.skipAndTick(ofMillis(2_500));

    assertThat(isFailing()).isTrue();
    assertThat(List.of(follower.get(), queued.get(), rows.lookup(18L))).allMatch(Lookup::stale);
    assertThat(withoutStaleValue).as("the source may only be slow").isNotDone();
    loads.open();
    assertThat(withoutStaleValue.get()).isEqualTo(new Row(99, 1));
    eventually().until(() -> !isFailing());
  }

  @Test
  void theSourceIsUsedAgainAlthoughOldLoadsStillHang() {
    rows.get(100L);
    List<Gate> hung = Stream.generate(database::pauseNext).limit(16).toList();
    ids(1, 16).forEach(rows::getAsync);
    hung.forEach(Gate::awaitArrival);
    fleet.skipAndTick(ofSeconds(4));
    assertThatThrownBy(() -> rows.get(20L))
        .hasFieldOrPropertyWithValue("reason", LoadRejectedException.Reason.SOURCE_FAILING);

    fleet.skipAndTick(ofMillis(1_100));
    assertThat(rows.get(21L)).isEqualTo(new Row(21, 1));

    Gate more = database.pauseAll();
    ids(31, 38).forEach(rows::getAsync);
    more.awaitArrivals(8);
    assertThat(isFailing()).isFalse();
    more.open();
    hung.forEach(Gate::open);
  }

  @Test
  void aProbeThatHangsDoesNotHoldUpTheNext() {
    openTheBreaker();
    fleet.skip(ofMillis(1_100));
    Gate probe = database.pauseNext();
    rows.getAsync(1L);
    probe.awaitArrival();

    fleet.skip(ofMillis(1_100));

    assertThat(rows.getAll(ids(2, 9))).hasSize(8);
    probe.open();
  }

  @Test
  void afterAnIdleTimeCallersWaitForTheProbe() {
    openTheBreaker();
    fleet.skipAndTick(ofSeconds(15));
    Gate probe = database.pauseNext();
    List<CompletableFuture<Row>> reads = ids(1, 50).stream().map(rows::getAsync).toList();
    probe.awaitArrival();
    fleet.skipAndTick(ofMillis(100));
    assertThat(database.queries()).isEqualTo(11);

    probe.open();

    assertThat(reads).map(CompletableFuture::join).hasSize(50);
  }

  @Test
  void twoKeysThatHangDoNotGetALaterBurstRejected() {
    rows.get(100L);
    Gate loads = database.pauseAll();
    ids(101, 102).forEach(rows::getAsync);
    loads.awaitArrivals(2);
    fleet.skipAndTick(ofSeconds(4));
    List<CompletableFuture<Row>> reads = ids(1, 50).stream().map(rows::getAsync).toList();

    fleet.skipAndTick(ofMillis(2_500));
    loads.open();

    assertThat(reads).map(CompletableFuture::join).hasSize(50);
  }

  @Test
  void putIfAbsentNeedsNoSourceAndIsNoProbe() {
    openTheBreaker();
    IntegratedCache<Long, Row> integrated = (IntegratedCache<Long, Row>) rows;
    assertThat(integrated.putIfAbsent(1L, new Row(1, 7))).isNull();
    fleet.skip(ofSeconds(2));
    assertThat(integrated.putIfAbsent(2L, new Row(2, 7))).isNull();

    assertThat(isFailing()).isTrue();
  }

  private void openTheBreaker() {
    database.failWith(new SocketTimeoutException());
    ids(101, 110).forEach(id -> assertThatThrownBy(() -> rows.get(id)));
    database.failWith(null);
    assertThat(isFailing()).isTrue();
  }

  private boolean isFailing() {
    return node.status().sources().get(0).failing();
  }
}
