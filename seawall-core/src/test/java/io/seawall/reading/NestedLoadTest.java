package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.GuardedCache;
import io.seawall.LoadControl;
import io.seawall.LoadRejectedException;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.SourceStatus;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Way;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loaders and callbacks that read the cache. */
class NestedLoadTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void aChainAHundredDeepNeedsOnePermit(Deployment deployment) {
    AtomicReference<GuardedCache<Long, Long>> depths = new AtomicReference<>();
    // Each of these keys has the hash code zero.
    long step = (1L << 32) + 1;
    depths.set(
        fleet.audited(
            fleet
                .on(deployment)
                .nodeWithPermits(1)
                .cache("depths", Long.class, Long.class)
                .build(key -> key == 0 ? 0 : depths.get().get(key - step) + 1)));

    assertThat(depths.get().get(100 * step)).isEqualTo(100);
    assertThat(depths.get().stats().loads()).isEqualTo(101);
  }

  @ParameterizedTest
  @EnumSource
  void aLoaderReusesItsPermitForAnotherCacheOfItsSource(Way way) {
    Seawall node = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.maxWait(ZERO));
    GuardedCache<Long, Row> views =
        node.cache("views", Long.class, Row.class).build(id -> way.read(rows, id));

    assertThat(way.read(views, 1L)).isEqualTo(new Row(1, 1));
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void aLoaderDoesNotWaitBehindACallerWhoWaitsForItsPermit(Deployment deployment) throws Exception {
    fleet.on(deployment);
    GuardedCache<Long, Row> rows = fleet.rows(fleet.nodeWithPermits(1), cache -> cache);
    Gate outer = new Gate();
    Loader<Long, Row> needsSecond =
        id -> {
          outer.pass();
          return rows.get(2L);
        };
    Future<Row> first = fleet.start(() -> rows.get(1L, needsSecond));
    outer.awaitArrival();
    Future<Row> second = fleet.start(() -> rows.get(2L));
    fleet.awaitWaiters(1);

    outer.open();

    assertThat(results(List.of(first, second))).containsOnly(new Row(2, 1));
    assertThat(database.queries()).isEqualTo(1);
  }

  @Test
  void aKeyThatNeedsItselfFailsAtOnce() {
    GuardedCache<Long, Row> rows = fleet.rows();

    assertThatIllegalStateException()
        .isThrownBy(() -> rows.get(1L, one -> rows.get(2L, two -> rows.get(1L))))
        .withMessageContainingAll("'rows'", "the very key");
    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));
  }

  @Test
  void twoKeysThatNeedEachOtherFailWithinMaxWait() throws Exception {
    GuardedCache<Long, Row> rows = fleet.rows();
    Gate both = new Gate();
    Loader<Long, Row> needsTheOther =
        id -> {
          both.pass();
          return rows.get(3 - id);
        };
    List<Future<Throwable>> callers =
        ids(1, 2).stream()
            .map(id -> fleet.start(() -> catchThrowable(() -> rows.get(id, needsTheOther))))
            .toList();
    both.awaitArrivals(2);
    both.open();
    fleet.awaitWaiters(2);

    fleet.skip(ofSeconds(25));

    assertThat(results(callers)).hasOnlyElementsOfType(LoadRejectedException.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void whatWasComputedFromAStaleValueOrAFallbackIsNotStored(long id) {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows =
        fleet.rows(node, cache -> cache.fallback(key -> new Row(key, 0)));
    GuardedCache<Long, Row> views = node.cache("views", Long.class, Row.class).build(rows::get);
    GuardedCache<Long, Row> pages = node.cache("pages", Long.class, Row.class).build(views::get);
    rows.get(1L);
    fleet.skip(ofMinutes(31));
    database.failWith(new IOException());

    assertThat(pages.lookup(id)).isEqualTo(new Lookup<>(new Row(id, 2 - id), Origin.SOURCE, true));

    database.failWith(null);
    Row current = database.update(id);
    assertThat(pages.lookup(id)).isEqualTo(new Lookup<>(current, Origin.SOURCE, false));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aLoaderThatFansOutUsesTheFreePermitsAndNoMore(int permits) throws Exception {
    Seawall node = fleet.on(Deployment.NO_REDIS).nodeWithPermits(permits);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    Gate loads = database.pauseAll();
    Future<Row> outer = fleet.start(() -> rows.get(0L, id -> fanOut(rows)));
    loads.awaitArrivals(permits);
    fleet.awaitWaiters(20 - permits);

    loads.open();

    assertThat(outer.get()).isEqualTo(new Row(1, 1));
    assertThat(database.peak()).isEqualTo(permits);
  }

  @Test
  void aProbeThatFansOutIsNotRefusedItsParts() throws Exception {
    Seawall node = fleet.on(Deployment.NO_REDIS).frozen().node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    database.failWith(new IOException());
    ids(101, 110).forEach(id -> catchThrowable(() -> rows.get(id)));
    database.failWith(null);
    fleet.skip(ofSeconds(2));
    Gate loads = database.pauseAll();
    Future<Row> probe = fleet.start(() -> rows.get(0L, id -> fanOut(rows)));
    fleet.awaitWaiters(19);
    loads.awaitArrival();
    assertThat(database.peak()).isEqualTo(1);

    loads.open();

    assertThat(probe.get()).isEqualTo(new Row(1, 1));
  }

  @Test
  void aWarmUpThatFansOutLeavesHalfOfTheLimitFree() {
    Seawall node = fleet.on(Deployment.NO_REDIS).nodeWithPermits(4);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    Gate loads = database.pauseAll();
    GuardedCache<Long, Row> views =
        node.cache("views", Long.class, Row.class)
            .warmUp(() -> Stream.of(0L))
            .build(id -> fanOut(rows));
    eventually().until(() -> database.queries() + node.status().waitingCallers() == 20);

    assertThat(database.queries()).isEqualTo(2);
    loads.open();
    views.ready().join();
  }

  @Test
  void aStrangerWhoSharesALoadersFutureMayWaitForItsKey() throws Exception {
    GuardedCache<Long, Row> rows = fleet.rows();
    CompletableFuture<CompletableFuture<Row>> shared = new CompletableFuture<>();
    CompletableFuture<Row> result = new CompletableFuture<>();
    Gate inner = database.pauseNext();
    rows.getAsync(
        0L,
        (id, control) -> {
          shared.complete(rows.getAsync(1L));
          return result;
        });
    CompletableFuture<Row> stranger = shared.get().thenCompose(row -> rows.getAsync(0L));
    inner.open();
    eventually().until(() -> stranger.isDone() || rows.stats().waits() == 1);

    result.complete(new Row(0, 7));

    assertThat(stranger.get()).isEqualTo(new Row(0, 7));
  }

  private static Row fanOut(GuardedCache<Long, Row> rows) {
    List<CompletableFuture<Row>> parts = ids(1, 20).stream().map(rows::getAsync).toList();
    return parts.stream().map(CompletableFuture::join).toList().get(0);
  }

  @ParameterizedTest
  @EnumSource
  void aReadFromAnotherThreadBorrowsTheLoadersPermit(Hop hop) {
    Seawall node = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.maxWait(ofSeconds(2)));

    assertThat(rows.getAsync(0L, (id, control) -> hop.read(rows, 1L, control)).join())
        .isEqualTo(new Row(1, 1));
  }

  @ParameterizedTest
  @EnumSource
  void whatWasComputedFromAFallbackOnAnotherThreadIsNotStored(Hop hop) {
    GuardedCache<Long, Row> rows = fleet.rows(cache -> cache.fallback(id -> new Row(id, 0)));
    database.failWith(new IOException());

    assertThat(rows.getAsync(0L, (id, control) -> hop.read(rows, 1L, control)).join())
        .isEqualTo(new Row(1, 0));
    assertThat(rows.peek(0L)).isNull();
  }

  /** How a loader comes to read on a thread that is not its own. */
  private enum Hop {
    CALLBACK {
      @Override
      CompletableFuture<Row> read(GuardedCache<Long, Row> rows, long id, LoadControl control) {
        CompletableFuture<Row> first = new CompletableFuture<>();
        CompletableFuture<Row> second =
            rows.getAsync(-1L, (key, unused) -> first).thenCompose(row -> rows.getAsync(id));
        first.complete(new Row(-1, 1));
        return second;
      }
    },
    OWN_THREAD {
      @Override
      CompletableFuture<Row> read(GuardedCache<Long, Row> rows, long id, LoadControl control) {
        return CompletableFuture.supplyAsync(() -> control.within(() -> rows.get(id)));
      }
    };

    abstract CompletableFuture<Row> read(
        GuardedCache<Long, Row> rows, long id, LoadControl control);
  }

  @Test
  void aFailureOfAnotherSourceDoesNotCountAgainstThisOne() {
    Seawall node = fleet.node(builder -> builder.source("search", source -> {}));
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.source("search"));
    GuardedCache<Long, Row> views = node.cache("views", Long.class, Row.class).build(rows::get);
    database.failWith(new IOException());

    ids(1, 10).forEach(id -> assertThatThrownBy(() -> views.get(id)));

    assertThat(node.status().sources())
        .extracting(SourceStatus::failing)
        .containsExactly(false, true);
  }

  @Test
  void aNestedFailureCountsAlthoughAFallbackHidesIt() {
    Seawall node = fleet.on(Deployment.NO_REDIS).frozen().node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.fallback(id -> new Row(id, 0)));
    GuardedCache<Long, Row> views =
        node.cache("views", Long.class, Row.class).fallback(id -> null).build(rows::get);
    database.failWith(new IOException());

    ids(1, 50).forEach(views::get);

    assertThat(database.queries()).isLessThanOrEqualTo(10);
  }

  @Test
  void callbacksThatReadTheCacheDoNotStallIt() {
    GuardedCache<Long, Row> rows =
        fleet.rows(fleet.on(Deployment.NO_REDIS).nodeWithPermits(1), cache -> cache);
    Gate loads = database.pauseAll();
    List<CompletableFuture<Row>> reads =
        ids(1, 200).stream()
            .map(id -> rows.getAsync(id).thenApply(row -> rows.get(id + 1000)))
            .toList();

    loads.open();

    eventually().until(() -> reads.stream().allMatch(Future::isDone));
    assertThat(reads).noneMatch(CompletableFuture::isCompletedExceptionally);
  }
}
