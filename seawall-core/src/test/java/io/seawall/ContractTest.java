package io.seawall;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Way;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every deployment promises, for every kind of read. */
@ParameterizedClass(name = "{0}, {1}")
@MethodSource("everyCombination")
class ContractTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;

  @Parameter(0)
  Deployment deployment;

  @Parameter(1)
  Way way;

  /** Two nodes, or without Redis the same one twice. */
  private GuardedCache<Long, Row> a;

  private GuardedCache<Long, Row> b;

  /** An imitated service gets one kind of read, or all with {@code -DeveryWay}. */
  static Stream<Arguments> everyCombination() {
    boolean everyWay = System.getProperty("everyWay") != null;
    return Stream.of(Deployment.values())
        .flatMap(
            deployment ->
                Stream.of(Way.values())
                    .filter(way -> everyWay || !deployment.isImitation() || way == Way.BULK)
                    .map(way -> Arguments.of(deployment, way)));
  }

  @BeforeEach
  void chooseDeployment() {
    fleet.on(deployment);
  }

  private void build(UnaryOperator<CacheBuilder<Long, Row>> settings) {
    a = fleet.rows(settings);
    b = deployment == Deployment.NO_REDIS ? a : fleet.rows(settings);
  }

  @Test
  void manyCallersOnManyNodesCauseOneLoadAndOtherKeysAreUnaffected() throws Exception {
    build(cache -> cache);
    Gate load = database.pauseNext();
    List<Future<Row>> callers = new ArrayList<>(fleet.start(1, () -> way.read(a, 1L)));
    load.awaitArrival();
    callers.addAll(fleet.start(24, () -> way.read(a, 1L)));
    callers.addAll(fleet.start(25, () -> way.read(b, 1L)));
    fleet.awaitWaiters(49);

    assertThat(way.read(b, 2L)).isEqualTo(new Row(2, 1));
    a.invalidate(3L);
    load.open();

    assertThat(results(callers)).hasSize(50).containsOnly(new Row(1, 1));
    assertThat(database.queries()).isEqualTo(2);
  }

  @Test
  void anAbsentRowLoadsOnceUntilItIsInsertedOrItsMarkerExpires() {
    build(cache -> cache);
    assertThat(way.read(a, -1L)).isNull();
    assertThat(way.read(b, -1L)).isNull();
    assertThat(database.queries()).isEqualTo(1);

    fleet.skip(Duration.ofSeconds(61));
    assertThat(way.read(b, -1L)).isNull();
    assertThat(database.queries()).isEqualTo(2);

    database.update(-1);
    a.invalidate(-1L);
    assertThat(way.read(a, -1L)).isEqualTo(new Row(-1, 1));
    eventually().until(() -> new Row(-1, 1).equals(way.read(b, -1L)));
  }

  @Test
  void everyKindOfWriteHoldsAtOnceOnItsNodeAndReachesTheOthers() {
    build(cache -> cache.sourceLag(Duration.ZERO));
    List<Runnable> writes =
        List.of(
            () -> a.invalidate(1L),
            () -> a.invalidateAll(List.of(7L, 1L)),
            () -> a.put(1L, new Row(1, 4)),
            a::clear);
    for (Runnable write : writes) {
      Row before = way.read(a, 1L);
      assertThat(way.read(b, 1L)).isEqualTo(before);
      Row after = database.update(1);
      write.run();
      assertThat(way.read(a, 1L)).isEqualTo(after);
      fleet.awaitLog();
      assertThat(way.read(b, 1L)).isEqualTo(after);
    }
    assertThat(database.queries()).as("the put saved a load").isEqualTo(4);
  }

  @Test
  void aSlowLoadThatAWriteOvertookIsNeitherJoinedNorStored() throws Exception {
    build(cache -> cache.sourceLag(Duration.ZERO));
    Gate load = database.pauseNext();
    Future<Row> slow = fleet.start(() -> way.read(a, 1L));
    load.awaitArrival();

    database.update(1);
    b.invalidate(1L);
    assertThat(way.read(a, 1L)).isEqualTo(new Row(1, 2));
    load.open();

    assertThat(slow.get()).isEqualTo(new Row(1, 1));
    assertThat(way.read(a, 1L)).isEqualTo(new Row(1, 2));
    assertThat(way.read(b, 1L)).isEqualTo(new Row(1, 2));
    assertThat(database.queries()).isEqualTo(2);
  }

  @Test
  void aFailingSourceGivesAStaleValueThenItsFailureAndStoresNothing() {
    build(cache -> cache.ttl(Duration.ofMinutes(10)));
    way.read(a, 1L);
    IOException down = new IOException("down");
    database.failWith(down);

    fleet.skip(Duration.ofMinutes(11));
    assertThat(way.read(b, 1L)).isEqualTo(new Row(1, 1));
    fleet.skip(Duration.ofMinutes(4));
    assertThatThrownBy(() -> way.read(b, 1L))
        .isInstanceOf(LoadFailedException.class)
        .hasCauseReference(down);

    database.failWith(null);
    database.update(1);
    assertThat(way.read(a, 1L)).isEqualTo(new Row(1, 2));
  }

  @Test
  void onlyTheCallerWhoRefreshesWaits() throws Exception {
    build(cache -> cache.ttl(Duration.ofSeconds(100)).localTtl(Duration.ofSeconds(100)));
    way.read(a, 1L);
    way.read(b, 1L);
    database.update(1);
    fleet.skip(Duration.ofSeconds(81));

    Gate load = database.pauseNext();
    Future<Row> refresher = fleet.start(() -> way.read(a, 1L));
    load.awaitArrival();
    assertThat(way.read(a, 1L)).isEqualTo(new Row(1, 1));
    assertThat(way.read(b, 1L)).isEqualTo(new Row(1, 1));
    load.open();

    assertThat(refresher.get()).isEqualTo(new Row(1, 2));
    eventually().until(() -> way.read(b, 1L).equals(new Row(1, 2)));
    assertThat(database.queries()).isEqualTo(2);
  }
}
