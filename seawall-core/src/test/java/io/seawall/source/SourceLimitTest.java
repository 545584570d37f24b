package io.seawall.source;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.LimitReason;
import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.LoadRejectedException.Reason;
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
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What reaches the source, and what callers get when it is busy, slow or failing. */
class SourceLimitTest {
  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final Database database = fleet.database;

  private static void assertRejected(ThrowingCallable read, Reason reason, String... words) {
    assertThatThrownBy(read)
        .isInstanceOf(LoadRejectedException.class)
        .hasFieldOrPropertyWithValue("reason", reason)
        .hasMessageContainingAll(words);
  }

  private static SourceStatus source(Seawall node) {
    return node.status().sources().get(0);
  }

  private static void failTenTimes(GuardedCache<Long, Row> cache) {
    ids(101, 110).forEach(id -> assertThatThrownBy(() -> cache.get(id)));
  }

  @ParameterizedTest
  @EnumSource
  void theCachesOfOneSourceStartWithSixteenPermits(Way way) throws Exception {
    Seawall node = fleet.node(builder -> builder.source("search", source -> {}));
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    GuardedCache<Long, Row> more = node.cache("more", Long.class, Row.class).build(database::find);
    GuardedCache<Long, Long> search =
        node.cache("search", Long.class, Long.class).source("search").build(id -> id);
    Gate loads = database.pauseAll();
    List<Future<Row>> callers =
        ids(1, 40).stream()
            .map(id -> fleet.start(() -> way.read(id % 2 == 0 ? rows : more, id)))
            .toList();
    loads.awaitArrivals(16);
    fleet.awaitWaiters(24);

    assertThat(source(node))
        .isEqualTo(new SourceStatus("default", 16, 16, 24, 0, false, LimitReason.INITIAL));
    assertThat(way.read(search, 1L)).isEqualTo(1L);
    loads.open();

    assertThat(results(callers)).extracting(Row::id).isEqualTo(ids(1, 40));
  }

  @Test
  void aCallerWithoutAPermitGetsAStaleValueElseTheFallbackElseARefusal() {
    Seawall node = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> cushioned =
        fleet.rows(node, cache -> cache.maxWait(ZERO).fallback(id -> new Row(id, 0)));
    GuardedCache<Long, Row> bare =
        node.cache("bare", Long.class, Row.class).maxWait(ZERO).build(database::find);
    cushioned.get(1L);
    fleet.skip(ofMinutes(31));
    Gate load = database.pauseNext();
    Future<Row> busy = fleet.start(() -> bare.get(9L));
    load.awaitArrival();

    assertThat(cushioned.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.LOCAL, true));
    assertThat(cushioned.lookup(2L)).isEqualTo(new Lookup<>(new Row(2, 0), Origin.FALLBACK, false));
    assertRejected(
        () -> bare.get(2L), Reason.SOURCE_BUSY, "'bare'", "1 of 1", "maxConcurrentLoads");

    load.open();
    eventually().until(busy::isDone);
    assertThat(cushioned.get(2L)).as("the fallback was not stored").isEqualTo(new Row(2, 1));
    assertThat(cushioned.stats())
        .returns(2L, CacheStats::loadsRejected)
        .returns(1L, CacheStats::staleAnswers)
        .returns(1L, CacheStats::fallbackAnswers);
  }

  static Stream<Throwable> infrastructureFailures() {
    return Stream.of(
        new SocketTimeoutException(),
        new InterruptedIOException("timeout"),
        new TimeoutException(),
        new SQLTransientConnectionException(),
        new SQLException("connection lost", "08006"),
        new RuntimeException(new UncheckedIOException(new IOException())));
  }

  @ParameterizedTest
  @MethodSource("infrastructureFailures")
  void anInfrastructureFailureBringsOutAStaleValueAndCountsAgainstTheSource(Throwable failure) {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    rows.get(1L);
    fleet.skip(ofMinutes(31));
    database.failWith(failure);

    assertThat(rows.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.LOCAL, true));
    failTenTimes(rows);
    assertThat(source(node).failing()).isTrue();
  }

  static Stream<Throwable> otherFailures() {
    return Stream.of(
        new IllegalArgumentException(),
        new AssertionError(),
        new SQLIntegrityConstraintViolationException("duplicate", "23505"),
        new Exception());
  }

  @ParameterizedTest
  @MethodSource("otherFailures")
  void anyOtherFailureReachesTheCallerAsThrownAndIsNeverStored(Throwable failure) {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.fallback(id -> new Row(id, 0)));
    rows.get(1L);
    fleet.skip(ofMinutes(31));
    database.failWith(failure);

    for (Way way : Way.values()) {
      Throwable thrown = catchThrowable(() -> way.read(rows, 1L));
      if (failure instanceof RuntimeException || failure instanceof Error) {
        assertThat(thrown).isSameAs(failure);
      } else {
        assertThat(thrown).isInstanceOf(LoadFailedException.class).cause().isSameAs(failure);
      }
    }
    failTenTimes(rows);
    assertThat(source(node).failing()).isFalse();
    database.failWith(null);
    assertThat(rows.get(101L)).isEqualTo(new Row(101, 1));
  }

  @Test
  void whatCountsAsInfrastructureIsConfigurable() {
    Seawall node =
        fleet.node(
            it -> it.source("default", db -> db.infrastructureFailures(e -> e instanceof Error)));
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.fallback(id -> new Row(id, 0)));

    database.failWith(new AssertionError());
    assertThat(rows.lookup(1L).fallback()).isTrue();
    database.failWith(new IOException());
    assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
  }

  @Test
  void aFailingSourceSeesOneProbeAtATimeUntilOneSucceeds() throws Exception {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    database.failWith(new IOException());
    failTenTimes(rows);
    assertRejected(() -> rows.get(1L), Reason.SOURCE_FAILING, "'rows'", "'default'");

    fleet.skip(ofSeconds(2));
    assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
    assertRejected(() -> rows.get(1L), Reason.SOURCE_FAILING, "probes");

    database.failWith(null);
    fleet.skip(ofSeconds(2));
    Gate load = database.pauseNext();
    Future<Row> probe = fleet.start(() -> rows.get(1L));
    load.awaitArrival();
    assertRejected(() -> rows.get(2L), Reason.SOURCE_FAILING, "probes");
    load.open();
    probe.get();

    assertThat(database.queries()).isEqualTo(12);
    assertThat(rows.get(2L)).isEqualTo(new Row(2, 1));
  }

  @Test
  void slowLoadsOpenTheBreakerToo() {
    GuardedCache<Long, Row> rows = fleet.rows();
    Loader<Long, Row> slow =
        id -> {
          fleet.skip(ofSeconds(11));
          return database.find(id);
        };
    ids(1, 10).forEach(id -> rows.get(id, slow));

    assertRejected(() -> rows.get(11L), Reason.SOURCE_FAILING, "slow");
  }

  @Test
  void loadsNeverStartFasterThanTheRateLimit() {
    Seawall node = fleet.node(it -> it.source("default", source -> source.maxLoadsPerSecond(1)));
    GuardedCache<Long, Row> rows = fleet.rows(node, it -> it.maxWait(ZERO).fallback(id -> null));
    long start = System.nanoTime();

    rows.getAll(ids(1, 100));

    // The rate limit follows real time. The reads may touch one more second at each end.
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
    assertThat(database.queries()).isBetween(1, (int) seconds + 2);
  }

  @Test
  void callersWhoWaitForTheRateLimitAreAllServed() {
    Seawall node = fleet.node(it -> it.source("default", source -> source.maxLoadsPerSecond(50)));

    assertThat(fleet.rows(node, cache -> cache).getAll(ids(1, 15))).hasSize(15);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void aHungLoadLosesItsKeyAndItsPermitAndStoresNothing(Deployment deployment) throws Exception {
    Seawall node = fleet.on(deployment).nodeWithPermits(1);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    Gate load = database.pauseNext();
    Future<Row> hung = fleet.start(() -> rows.get(1L));
    load.awaitArrival();
    Row newer = database.update(1);

    fleet.skip(ofSeconds(31));
    assertThat(rows.get(1L)).isEqualTo(newer);
    assertThat(source(node).abandoned()).isEqualTo(1);
    load.open();

    assertThat(hung.get()).isEqualTo(new Row(1, 1));
    assertThat(rows.get(1L)).isEqualTo(newer);
    assertThat(rows.stats().loadTimeouts()).isEqualTo(1);
  }

  @Test
  void abandonedLoadsAreCappedAtTheLimit() {
    Seawall node = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.maxWait(ZERO));
    Gate loads = database.pauseAll();
    for (int i = 1; i <= 2; i++) {
      CompletableFuture<Row> hung = rows.getAsync((long) i);
      loads.awaitArrivals(i);
      fleet.skip(ofSeconds(31));
      assertRejected(() -> rethrow(hung), Reason.SLOW_LOAD, "30000 ms (loadTimeout)");
    }

    assertRejected(() -> rows.getAll(ids(3, 3)), Reason.SOURCE_BUSY, "1 of 1");
    assertThat(source(node))
        .isEqualTo(new SourceStatus("default", 1, 1, 0, 1, false, LimitReason.AT_CEILING));
    loads.open();
  }

  @Test
  void anExecutorThatRefusesTheLoaderLeavesNothingHeld() {
    ExecutorService stopped = Executors.newSingleThreadExecutor();
    stopped.shutdown();
    GuardedCache<Long, Row> rows = fleet.rows(fleet.node(it -> it.executor(stopped)), it -> it);

    assertThatThrownBy(() -> rethrow(rows.getAsync(1L)))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));
  }

  private static void rethrow(CompletableFuture<?> failed) throws Throwable {
    throw failed.handle((value, failure) -> failure).get(20, TimeUnit.SECONDS);
  }
}
