package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How long entries live, by default and as set. */
class ExpiryTest {
  private static final Row FIRST = new Row(1, 1);

  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final Database database = fleet.database;

  private static long loaded(GuardedCache<Long, Row> cache, List<Long> ids) {
    return cache.lookupAll(ids).values().stream()
        .filter(it -> it.origin() == Origin.SOURCE)
        .count();
  }

  /** The key is answered without a load until just before this age, and loaded just after. */
  private void assertLives(GuardedCache<Long, Row> cache, long id, Duration life) {
    cache.get(id);
    fleet.skip(life.minusSeconds(1));
    assertThat(cache.lookup(id).origin()).isNotEqualTo(Origin.SOURCE);
    fleet.skip(ofSeconds(2));
    assertThat(cache.lookup(id).origin()).isEqualTo(Origin.SOURCE);
  }

  @Test
  void aValueLivesThirtyMinutesAndIsRefreshedInTheLastFifth() {
    assertLives(fleet.rows(cache -> cache.refreshAhead(0)), 1, ofMinutes(30));
    assertLives(fleet.rows(), 1, ofMinutes(24));
    assertLives(fleet.rows(cache -> cache.ttl(ofMinutes(10)).refreshAhead(0.5)), 1, ofMinutes(5));
  }

  @Test
  void aTtlFunctionSetsEachLifeUpToTheFixedTtl() {
    GuardedCache<Long, Row> rows =
        fleet.rows(it -> it.ttl((id, row) -> ofHours(row.id())).ttl(ofHours(3)).refreshAhead(0));

    assertLives(rows, 2, ofHours(2));
    assertLives(rows, 5, ofHours(3));
  }

  @Test
  void jitterSpreadsExpiryOverTheLastQuarter() {
    GuardedCache<Long, Row> rows =
        fleet
            .node()
            .cache("rows", Long.class, Row.class)
            .ttl(ofHours(80))
            .refreshAhead(0)
            .build(database::find);
    rows.getAll(ids(1, 1_000));

    fleet.skip(ofHours(60).minusSeconds(1));
    assertThat(loaded(rows, ids(1, 1_000))).isZero();
    fleet.skip(ofHours(10));
    long byHalfWay = loaded(rows, ids(1, 1_000));
    assertThat(byHalfWay).isBetween(380L, 620L);
    fleet.skip(ofHours(10).plusSeconds(2));
    assertThat(loaded(rows, ids(1, 1_000))).isEqualTo(1_000 - byHalfWay);
  }

  @Test
  void anAbsentMarkerLivesForTheTtlAndAtMostAMinute() {
    assertLives(fleet.rows(cache -> cache.refreshAhead(0)), -1, ofMinutes(1));
    assertLives(fleet.rows(cache -> cache.refreshAhead(0).ttl(ofSeconds(20))), -1, ofSeconds(20));
    assertLives(fleet.rows(cache -> cache.refreshAhead(0).absentTtl(ofHours(1))), -1, ofHours(1));
  }

  @Test
  void whatIsLoadedWithinFiveSecondsOfAWriteLivesUntilTheyEnd() {
    GuardedCache<Long, Row> rows = fleet.rows();
    rows.invalidate(1L);
    fleet.skip(ofSeconds(2));

    assertLives(rows, 1, ofSeconds(3));
  }

  @Test
  void aLocalCopyIsTrustedForAMinute() {
    GuardedCache<Long, Row> rows = fleet.on(Deployment.STANDALONE).rows();
    rows.get(1L);

    fleet.skip(ofSeconds(59));
    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.LOCAL);
    fleet.skip(ofSeconds(2));
    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.REDIS);
  }

  @ParameterizedTest
  @CsvSource({"PT2M, , PT2M", "PT1H, , PT5M", "PT1M, PT3H, PT3H"})
  void aStaleValueStandsInUntilItsLimitHoweverOftenItIsRead(
      Duration ttl, Duration set, Duration limit) {
    GuardedCache<Long, Row> rows =
        fleet.rows(cache -> set == null ? cache.ttl(ttl) : cache.ttl(ttl).staleIfError(set));
    rows.get(1L);
    database.failWith(new IOException());
    fleet.skip(ttl.minusSeconds(1));

    for (int i = 0; i < 4; i++) {
      fleet.skip(limit.dividedBy(4));
      assertThat(rows.lookup(1L)).isEqualTo(new Lookup<>(FIRST, Origin.LOCAL, true));
    }
    fleet.skip(ofSeconds(2));
    assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
  }

  @Test
  void aRefreshThatMeetsAFailingSourceKeepsTheCurrentValue() {
    GuardedCache<Long, Row> rows = fleet.rows();
    rows.get(1L);
    database.failWith(new IOException());
    fleet.skip(ofMinutes(25));

    assertThat(rows.lookup(1L)).isEqualTo(new Lookup<>(FIRST, Origin.LOCAL, false));
    assertThat(database.queries()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void withBackgroundRefreshNobodyWaits(Deployment deployment) {
    GuardedCache<Long, Row> rows = fleet.on(deployment).rows(CacheBuilder::backgroundRefresh);
    rows.get(1L);
    fleet.skip(ofMinutes(25));

    assertRefreshedBehind(rows, false);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void logicalExpiryWithoutLimitAnswersAtOnceAndRefreshesBehind(Deployment deployment) {
    GuardedCache<Long, Row> rows = fleet.on(deployment).rows(CacheBuilder::staleWhileRevalidate);
    rows.get(1L);
    fleet.skip(Duration.ofDays(400));

    assertRefreshedBehind(rows, true);
  }

  private void assertRefreshedBehind(GuardedCache<Long, Row> rows, boolean stale) {
    Row newer = database.update(1);
    Gate load = database.pauseNext();
    for (int i = 0; i < 3; i++) {
      assertThat(rows.lookup(1L)).returns(FIRST, Lookup::value).returns(stale, Lookup::stale);
      load.awaitArrival();
    }
    load.open();

    eventually().until(() -> rows.get(1L), newer::equals);
    assertThat(database.queries()).isEqualTo(2);
    assertThat(rows.stats().refreshes()).isEqualTo(1);
  }

  @Test
  void pastTheLimitOfLogicalExpiryACallerLoads() {
    GuardedCache<Long, Row> rows = fleet.rows(cache -> cache.staleWhileRevalidate(ofMinutes(1)));
    rows.get(1L);
    fleet.skip(ofMinutes(32));

    assertThat(rows.lookup(1L)).isEqualTo(new Lookup<>(FIRST, Origin.SOURCE, false));
  }

  @Test
  void aStuckRefreshDoesNotKeepAValueAlive() throws Exception {
    GuardedCache<Long, Row> rows =
        fleet.rows(
            cache -> cache.ttl(ofSeconds(10)).refreshAhead(0.6).staleIfError(ZERO).maxWait(ZERO));
    rows.get(1L);
    fleet.skip(ofSeconds(5));
    Gate load = database.pauseNext();
    Future<Row> stuck = fleet.start(() -> rows.get(1L));
    load.awaitArrival();
    Row newer = database.update(1);

    fleet.skip(ofSeconds(6));
    assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadRejectedException.class);
    fleet.skip(ofSeconds(25));
    eventually()
        .ignoreException(LoadRejectedException.class)
        .until(() -> rows.get(1L), newer::equals);

    load.open();
    stuck.get();
    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  @Test
  void aNodeHoldsWhatOthersStoredToItsOwnShorterTtl() {
    fleet.on(Deployment.STANDALONE).rows(cache -> cache.ttl(ofHours(5))).get(1L);
    fleet.skip(ofHours(1));

    assertThat(fleet.rows().lookup(1L).origin()).isEqualTo(Origin.SOURCE);
  }

  @Test
  void aStrictCacheKeepsNoCopyAndGivesNothingStale() {
    GuardedCache<Long, Row> rows = fleet.on(Deployment.STANDALONE).rows(CacheBuilder::strict);
    rows.get(1L);
    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.REDIS);
    assertThat(rows.stats().localEntries()).isZero();

    database.failWith(new IOException());
    fleet.skip(ofMinutes(31));
    assertThatThrownBy(() -> rows.get(1L)).isInstanceOf(LoadFailedException.class);
  }
}
