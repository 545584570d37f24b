package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.resource.ClientResources;
import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.WarmUpProgress;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WarmUpTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;
  private final List<WarmUpProgress> reports = new CopyOnWriteArrayList<>();

  private static Stream<Long> ids(int count) {
    return LongStream.rangeClosed(1, count).boxed();
  }

  @Test
  void keysLoadInBatchesWithProgress() {
    GuardedCache<Long, Row> cache =
        fleet
            .rowsBuilder(fleet.node())
            .warmUp(() -> ids(250), warmUp -> warmUp.onProgress(reports::add))
            .build(database::findAll, 100);
    cache.ready().join();

    assertThat(reports)
        .containsExactly(
            new WarmUpProgress(100, 0, false),
            new WarmUpProgress(200, 0, false),
            new WarmUpProgress(250, 0, false),
            new WarmUpProgress(250, 0, true));
    assertThat(ids(250).map(cache::lookup)).allMatch(lookup -> lookup.origin() == Origin.LOCAL);
    assertThat(database.queries()).isEqualTo(3);
  }

  @Test
  void fortyNodesThatStartTogetherLoadEachKeyOnce() throws Exception {
    ClientResources threads = ClientResources.create();
    fleet.using(() -> threads.shutdown().await());
    fleet.on(() -> Deployment.STANDALONE.settings().timeout(Fleet.PATIENT).resources(threads));
    Gate start = new Gate();
    List<GuardedCache<Long, Row>> caches =
        Fleet.results(
            fleet.start(
                40,
                () ->
                    fleet.rows(
                        cache ->
                            cache.warmUp(
                                () -> {
                                  start.pass();
                                  return ids(50);
                                }))));
    start.awaitArrivals(40);
    start.open();

    caches.forEach(cache -> cache.ready().join());
    assertThat(caches).allMatch(cache -> cache.stats().localEntries() == 50);
    assertThat(database.queries()).isEqualTo(50);
  }

  @Test
  void liveReadsGoFirstAndDoNotQueueBehindTheWarmUp() throws Exception {
    Seawall node =
        fleet.node(builder -> builder.source("default", source -> source.maxConcurrentLoads(2)));
    Gate start = new Gate();
    GuardedCache<Long, Row> cache =
        fleet.rows(node, builder -> builder.warmUp(() -> ids(1).peek(id -> start.pass())));
    Gate live = database.pauseNext();
    Future<Row> slow = fleet.start(() -> cache.get(9L));
    live.awaitArrival();
    start.open();
    eventually().until(() -> node.status().sources().get(0).waiting() == 1);

    assertThat(cache.get(1L)).isEqualTo(new Row(1, 1));
    assertThat(cache.ready()).isNotDone();
    live.open();
    slow.get();
    cache.ready().join();
    assertThat(database.queries()).isEqualTo(2);
  }

  @Test
  void readyHasADeadlineAndTheWorkGoesOn() {
    Gate load = database.pauseNext();
    GuardedCache<Long, Row> cache =
        fleet.rows(builder -> builder.warmUp(() -> ids(5)).readyTimeout(Duration.ofMillis(1)));
    cache.ready().join();
    assertThat(cache.stats().localEntries()).isZero();

    load.open();
    eventually().until(() -> cache.stats().localEntries() == 5);
  }

  @Test
  void aSourceThatIsAwayForAMomentIsAskedAgain() {
    database.failWith(new IOException("starting up"));
    GuardedCache<Long, Row> cache =
        fleet.rows(
            builder -> builder.warmUp(() -> ids(1), warmUp -> warmUp.onProgress(reports::add)));
    eventually().until(() -> database.queries() > 0);
    database.failWith(null);

    cache.ready().join();
    assertThat(reports).endsWith(new WarmUpProgress(1, 0, true));
  }

  @Test
  void failedKeysAreCountedAndABrokenStreamEndsTheWarmUp() {
    database.failWith(new IllegalArgumentException("bad row"));
    Stream<Long> broken = Stream.of(1L, 2L, 0L).map(id -> id + 0 / id);
    fleet
        .rows(
            builder ->
                builder.warmUp(
                    () -> broken, warmUp -> warmUp.batchSize(1).onProgress(reports::add)))
        .ready()
        .join();

    assertThat(reports)
        .last()
        .matches(last -> last.finished() && last.done() == 0 && last.failed() > 0);
  }

  /**
   *
   *
   * <pre>
   * warm-up   opens its stream, which shows version 1 ............... would store it
   * writer           commits version 2, invalidates, and the tombstone goes
   * </pre>
   */
  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void entriesAreStoredWithoutLoadsUnlessTheyWereWrittenMeanwhile(Deployment deployment) {
    fleet.on(deployment);
    Gate stream = new Gate();
    GuardedCache<Long, Row> cache =
        fleet.rows(
            builder ->
                builder
                    .sourceLag(Duration.ZERO)
                    .warmUpEntries(
                        () ->
                            ids(3)
                                .map(id -> Map.entry(id, new Row(id, 1)))
                                .peek(row -> stream.pass())));
    GuardedCache<Long, Row> other =
        deployment == Deployment.NO_REDIS
            ? cache
            : fleet.rows(builder -> builder.sourceLag(Duration.ZERO));
    stream.awaitArrival();
    database.update(2);
    other.invalidate(2L);
    fleet.awaitLog();
    stream.open();
    cache.ready().join();

    assertThat(other.getAll(ids(3).toList()).values())
        .containsExactly(new Row(1, 1), new Row(2, 2), new Row(3, 1));
    assertThat(database.queries()).isEqualTo(1);
  }
}
