package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.results;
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
import io.seawall.Loader;
import io.seawall.Row;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.RowCodec;
import io.seawall.testing.Way;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A write that races a load, a read or another write leaves nothing older behind. */
class WriteRaceTest {
  private static final Duration LAG = ofMinutes(5);

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;

  enum Write {
    INVALIDATE,
    PUT,
    CLEAR;

    void announce(GuardedCache<Long, Row> cache, Row row) {
      switch (this) {
        case INVALIDATE -> cache.invalidate(row.id());
        case PUT -> cache.put(row.id(), row);
        case CLEAR -> cache.clear();
      }
    }
  }

  enum Writer {
    ONLY_NODE,
    SAME_NODE,
    OTHER_NODE
  }

  enum SlowLoad {
    OF_A_ROW,
    OF_AN_ABSENT_ROW,
    REFRESH
  }

  private GuardedCache<Long, Row> reader;
  private GuardedCache<Long, Row> writer;

  private void build(Writer where, UnaryOperator<CacheBuilder<Long, Row>> settings) {
    fleet.on(where == Writer.ONLY_NODE ? Deployment.NO_REDIS : Deployment.STANDALONE);
    reader = fleet.rows(settings);
    writer = where == Writer.OTHER_NODE ? fleet.rows(settings) : reader;
  }

  static Stream<Arguments> writes() {
    return Stream.of(Write.values())
        .flatMap(write -> Stream.of(Writer.values()).map(where -> Arguments.of(write, where)));
  }

  static Stream<Arguments> races() {
    return writes()
        .map(Arguments::get)
        .flatMap(it -> Stream.of(SlowLoad.values()).map(load -> Arguments.of(it[0], it[1], load)));
  }

  @ParameterizedTest
  @MethodSource("races")
  void anOvertakenLoadEndsUpInNeitherTier(Write write, Writer where, SlowLoad kind)
      throws Exception {
    build(where, cache -> cache.sourceLag(ZERO));
    long id = kind == SlowLoad.OF_AN_ABSENT_ROW ? -1 : 1;
    if (kind == SlowLoad.REFRESH) {
      reader.get(id);
      fleet.skip(ofMinutes(25));
    }
    Gate load = database.pauseNext();
    Future<Row> slow = fleet.start(() -> reader.get(id));
    load.awaitArrival();

    Row written = database.update(id);
    write.announce(writer, written);
    fleet.awaitLog();
    load.open();
    slow.get();

    assertThat(reader.get(id)).isEqualTo(written);
    assertThat(writer.get(id)).isEqualTo(written);
  }

  @ParameterizedTest
  @MethodSource("writes")
  void aReadAfterTheWriteDoesNotWaitForTheOvertakenLoad(Write write, Writer where) {
    build(where, cache -> cache.maxWait(ZERO));
    Gate load = database.pauseNext();
    fleet.start(() -> reader.get(1L));
    load.awaitArrival();

    Row written = database.update(1);
    write.announce(writer, written);
    fleet.awaitLog();

    assertThat(reader.get(1L)).isEqualTo(written);
    load.open();
  }

  @ParameterizedTest
  @MethodSource("writes")
  void theOlderValueDoesNotEvenStandIn(Write write, Writer where) {
    build(where, cache -> cache.sourceLag(ZERO));
    Row older = reader.get(1L);
    write.announce(writer, database.update(1));
    fleet.awaitLog();

    database.failWith(new IOException());
    fleet.skip(ofMinutes(31));

    if (write == Write.PUT) {
      assertThat(reader.get(1L).version()).isGreaterThan(older.version());
    } else {
      assertThatThrownBy(() -> reader.get(1L)).isInstanceOf(LoadFailedException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anAnswerFromRedisThatAWriteOvertookIsNotKept(Write write) throws Exception {
    RowCodec codec = new RowCodec();
    GuardedCache<Long, Row> a = fleet.rows(cache -> cache.codec(new RowCodec()));
    GuardedCache<Long, Row> b = fleet.rows(cache -> cache.codec(codec));
    Row older = a.get(1L);
    Gate answered = codec.pauseNextDecode();
    Future<Row> slow = fleet.start(() -> b.get(1L));
    answered.awaitArrival();

    Row written = database.update(1);
    write.announce(a, written);
    fleet.awaitLog();
    answered.open();

    assertThat(slow.get()).isEqualTo(older);
    assertThat(b.get(1L)).isEqualTo(written);
  }

  @Test
  void whatIsReadWhileTheInvalidationIsOnItsWayIsNotKept() throws Exception {
    GuardedCache<Long, Row> b = fleet.rows();
    FaultProxy proxy = fleet.throughProxy();
    GuardedCache<Long, Row> a = fleet.rows();
    Row older = a.get(1L);
    Row written = database.update(1);
    proxy.holdRequestsFrom(fleet.redisKey(1));
    Future<?> invalidation = fleet.start(Executors.callable((Runnable) () -> a.invalidate(1L)));
    proxy.awaitHeld();

    assertThat(b.get(1L)).isEqualTo(older);
    assertThat(invalidation).isNotDone();
    proxy.release();
    invalidation.get();

    assertThat(a.get(1L)).isEqualTo(written);
    fleet.awaitLog();
    assertThat(b.get(1L)).isEqualTo(written);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void aBrokenLeaseIsEnoughWhenTheLogHasNotSpokenYet(int localSize) throws Exception {
    GuardedCache<Long, Row> b = fleet.rows(cache -> cache.localSize(localSize));
    Gate load = database.pauseNext();
    Future<Row> slow = fleet.start(() -> b.get(1L));
    load.awaitArrival();

    // This is all that the node can see of a write whose record has yet to reach the log.
    Row written = database.update(1);
    Deployment.standaloneServer().call("DEL", fleet.redisKey(1));
    Future<Row> later = fleet.start(() -> b.get(1L));
    fleet.awaitWaiters(1);
    load.open();

    assertThat(slow.get()).isEqualTo(new Row(1, 1));
    assertThat(later.get()).isEqualTo(written);
    assertThat(b.get(1L)).isEqualTo(written);
  }

  @Test
  void withoutALocalTierAnInvalidationHoldsEverywhereAtOnce() {
    build(Writer.OTHER_NODE, CacheBuilder::strict);
    for (int i = 0; i < 100; i++) {
      Row written = database.update(1);
      writer.invalidate(1L);
      assertThat(reader.get(1L)).isEqualTo(written);
    }
  }

  @Test
  void aKeyThatIsWrittenWithoutPauseHoldsFewPermitsAndEachReaderNeedsOneMoreLoad()
      throws Exception {
    GuardedCache<Long, Row> a = fleet.on(Deployment.NO_REDIS).rows();
    Gate loads = database.pauseAll();
    List<Future<Row>> readers = new ArrayList<>();
    for (int i = 1; i <= 10; i++) {
      readers.add(fleet.start(() -> a.get(1L)));
      loads.awaitArrivals(Math.min(i, 4));
      fleet.awaitWaiters(Math.max(0, i - 4));
      database.update(1);
      a.invalidate(1L);
    }
    loads.open();

    assertThat(results(readers))
        .extracting(Row::version)
        .containsExactly(1L, 2L, 3L, 4L, 11L, 11L, 11L, 11L, 11L, 11L);
    assertThat(database.queries()).isEqualTo(5);
  }

  @Test
  void aLoadThatBeganAfterAReaderArrivedAnswersItWhateverIsWritten() throws Exception {
    GuardedCache<Long, Row> a = fleet.on(Deployment.NO_REDIS).rows();
    Gate first = database.pauseNext();
    Gate second = database.pauseNext();
    fleet.start(() -> a.get(1L));
    first.awaitArrival();
    List<Future<Row>> readers = fleet.start(5, () -> a.get(1L));
    fleet.awaitWaiters(5);

    Row written = database.update(1);
    a.invalidate(1L);
    second.awaitArrival();
    eventually().until(() -> a.stats().waits() == 5 + 4);
    database.update(1);
    a.invalidate(1L);
    second.open();

    assertThat(results(readers)).containsOnly(written);
    first.open();
  }

  @Test
  void nodesStopWaitingForLeasesThatWritesKeepBreaking() {
    GuardedCache<Long, Row> a = fleet.rows();
    GuardedCache<Long, Row> impatient = fleet.rows(cache -> cache.maxWait(ZERO));
    List<Gate> loads = new ArrayList<>();
    Row written = null;
    for (int i = 0; i < 3; i++) {
      written = database.update(1);
      a.invalidate(1L);
      loads.add(database.pauseNext());
      fleet.start(() -> a.get(1L));
      loads.get(i).awaitArrival();
    }

    assertThat(impatient.get(1L)).isEqualTo(written);
    loads.forEach(Gate::open);
  }

  @ParameterizedTest
  @EnumSource
  void underCeaselessWritesNoReaderSeesLessThanWasAnnounced(Writer where) throws Exception {
    build(where, cache -> where == Writer.OTHER_NODE ? cache.strict() : cache.sourceLag(ZERO));
    AtomicLong announced = new AtomicLong();
    Callable<Void> reads =
        () -> {
          for (int i = 0; i < 150; i++) {
            long atLeast = announced.get();
            assertThat(Way.values()[i % 3].read(reader, 1L).version())
                .isGreaterThanOrEqualTo(atLeast);
          }
          return null;
        };

    List<Future<Void>> readers = fleet.start(4, reads);
    while (!readers.stream().allMatch(Future::isDone)) {
      Row written = database.update(1);
      (written.version() % 5 == 0 ? Write.PUT : Write.INVALIDATE).announce(writer, written);
      announced.set(written.version());
    }

    results(readers);
  }

  @ParameterizedTest
  @CsvSource({
    "INVALIDATE, ONLY_NODE", "INVALIDATE, SAME_NODE", "INVALIDATE, OTHER_NODE",
    "CLEAR, ONLY_NODE", "CLEAR, SAME_NODE", "CLEAR, OTHER_NODE"
  })
  void whatALaggingSourceGaveLivesOnlyUntilItHasSettled(Write write, Writer where) {
    build(where, cache -> cache.sourceLag(LAG));
    Row written = database.update(1);
    write.announce(writer, written);
    fleet.awaitLog();
    Row lagging = reader.get(1L, id -> new Row(1, 1));

    fleet.skip(LAG.minusSeconds(30));
    assertThat(writer.get(1L)).isEqualTo(lagging);
    fleet.skip(ofSeconds(31));
    assertThat(List.of(reader.get(1L), writer.get(1L))).containsOnly(written);

    fleet.skip(ofMinutes(20));
    assertThat(reader.get(1L)).isEqualTo(written);
    assertThat(database.queries()).as("the settled value has a whole life").isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void putsThatArriveOutOfOrderHealWhenTheLagEnds(Writer where) {
    build(where, cache -> cache.sourceLag(LAG));
    Row second = database.update(1);
    Row third = database.update(1);
    reader.put(1L, third);
    writer.put(1L, second);
    fleet.awaitLog();
    assertThat(reader.get(1L)).isEqualTo(second);

    fleet.skip(LAG.plusSeconds(1));

    assertThat(List.of(reader.get(1L), writer.get(1L))).containsOnly(third);
  }

  @ParameterizedTest
  @EnumSource
  void aPutSoonAfterAClearIsShortLivedButALonePutIsNot(Writer where) {
    build(where, cache -> cache.sourceLag(LAG));
    reader.clear();
    fleet.awaitLog();
    writer.put(1L, new Row(1, 7));
    fleet.skip(LAG.plusSeconds(1));
    assertThat(reader.get(1L)).isEqualTo(new Row(1, 1));

    writer.put(2L, new Row(2, 7));
    writer.put(3L, null);
    assertThat(reader.get(3L)).isNull();
    fleet.skip(LAG.plusSeconds(1));
    assertThat(reader.get(2L)).isEqualTo(new Row(2, 7));
  }

  @Test
  void afterAPutNodesWaitForEachOthersLoadsAgain() {
    GuardedCache<Long, Row> a = fleet.rows();
    GuardedCache<Long, Row> impatient = fleet.rows(cache -> cache.maxWait(ZERO));
    Loader<Long, Row> overtaken =
        id -> {
          a.invalidate(id);
          return null;
        };
    a.get(1L, overtaken);
    a.get(1L, overtaken);
    a.put(1L, new Row(1, 1));
    fleet.skip(ofHours(1));
    Gate load = database.pauseNext();
    fleet.start(() -> a.get(1L));
    load.awaitArrival();

    assertThatThrownBy(() -> impatient.get(1L)).isInstanceOf(LoadRejectedException.class);
    load.open();
  }
}
