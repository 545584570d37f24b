package io.seawall.reading;

import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.seawall.BulkLoader;
import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads of many keys have every defence of a single read, at one permit a batch. */
class BulkReadTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;

  private GuardedCache<Long, Row> bulk(Seawall node, int batchSize) {
    return fleet.audited(fleet.rowsBuilder(node).build(database::findAll, batchSize));
  }

  @Test
  void aBatchIsOneQueryUnderOnePermit() {
    Seawall node = fleet.nodeWithPermits(1);
    List<Set<Long>> batches = new ArrayList<>();
    BulkLoader<Long, Row> loader =
        ids -> {
          assertThat(node.status().sources().get(0).running()).isEqualTo(1);
          batches.add(ids);
          return database.findAll(ids);
        };
    GuardedCache<Long, Row> rows = fleet.rowsBuilder(node).maxWait(ZERO).build(loader, 3);
    rows.put(2L, new Row(2, 1));

    Map<Long, Row> found = rows.getAll(List.of(5L, 2L, -1L, 5L, 4L, 1L));

    assertThat(found.keySet()).containsExactly(5L, 2L, 4L, 1L);
    assertThat(batches).containsExactly(Set.of(5L, -1L, 4L), Set.of(1L));
    assertThat(rows.getAll(List.of())).isEmpty();
  }

  @Test
  void eachKeyOfALookupSaysWhereItCameFrom() {
    UnaryOperator<CacheBuilder<Long, Row>> settings =
        cache -> cache.localTtl(ofHours(1)).validKeys(id -> id > 0).fallback(id -> new Row(id, 0));
    GuardedCache<Long, Row> a = fleet.rows(settings);
    a.get(1L);
    fleet.skip(ofMinutes(31));
    a.get(2L);
    fleet.rows(settings).get(3L);
    database.failWith(new IOException());

    assertThat(a.lookupAll(ids(0, 4)).values())
        .containsExactly(
            new Lookup<>(null, Origin.REJECTED, false),
            new Lookup<>(new Row(1, 1), Origin.REDIS, true),
            new Lookup<>(new Row(2, 1), Origin.LOCAL, false),
            new Lookup<>(new Row(3, 1), Origin.REDIS, false),
            new Lookup<>(new Row(4, 0), Origin.FALLBACK, false));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOverlappingReadLoadsOnlyWhatNobodyIsLoading(boolean sameNode) throws Exception {
    GuardedCache<Long, Row> a = bulk(fleet.node(), 100);
    GuardedCache<Long, Row> b = sameNode ? a : bulk(fleet.node(), 100);
    Gate loads = database.pauseAll();
    Future<Map<Long, Row>> first = fleet.start(() -> a.getAll(ids(1, 20)));
    loads.awaitArrivals(1);
    Future<Map<Long, Row>> second = fleet.start(() -> b.getAll(ids(11, 30)));
    loads.awaitArrivals(2);
    loads.open();

    assertThat(first.get().values()).extracting(Row::id).isEqualTo(ids(1, 20));
    assertThat(second.get().values()).extracting(Row::id).isEqualTo(ids(11, 30));
    assertThat(Stream.of(a, b).distinct().mapToLong(it -> it.stats().loadedKeys()).sum())
        .isEqualTo(30);
  }

  @Test
  void readsInOppositeOrdersWithOnePermitEachLoadEveryKeyOnce() throws Exception {
    List<GuardedCache<Long, Row>> nodes =
        List.of(bulk(fleet.nodeWithPermits(1), 7), bulk(fleet.nodeWithPermits(1), 7));
    List<Long> backwards = ids(1, 200).stream().map(id -> 201 - id).toList();
    Gate together = new Gate();
    List<Future<Map<Long, Row>>> reads = new ArrayList<>();
    for (GuardedCache<Long, Row> node : nodes) {
      for (List<Long> order : List.of(ids(1, 200), backwards)) {
        reads.add(
            fleet.start(
                () -> {
                  together.pass();
                  return node.getAll(order);
                }));
      }
    }
    together.awaitArrivals(4);
    together.open();

    assertThat(results(reads)).allMatch(rows -> rows.size() == 200);
    assertThat(nodes.stream().mapToLong(node -> node.stats().loadedKeys()).sum()).isEqualTo(200);
  }

  @Test
  void aWriteDuringABatchSpoilsOnlyItsOwnKey() throws Exception {
    GuardedCache<Long, Row> a = bulk(fleet.node(), 10);
    Gate load = database.pauseNext();
    Future<?> slow = fleet.start(() -> a.getAll(ids(1, 3)));
    load.awaitArrival();
    Row written = database.update(2);
    fleet.rows().invalidate(2L);
    load.open();
    slow.get();

    assertThat(a.getAll(ids(1, 3)).values()).containsExactly(new Row(1, 1), written, new Row(3, 1));
    assertThat(a.stats().loadedKeys()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"NO_REDIS, 100000", "STANDALONE, 12000"})
  void aHugeReadLoadsInWholeBatchesAndLocalStateStaysBounded(Deployment deployment, int keys) {
    GuardedCache<Long, Row> a = bulk(fleet.on(deployment).node(), 500);
    List<Long> ids = ids(1, keys);

    assertThat(a.getAll(ids).values().stream().map(Row::id).toList()).isEqualTo(ids);

    assertThat(database.queries()).isEqualTo(keys / 500);
    assertThat(a.stats().localEntries()).isEqualTo(10_000);
  }

  @Test
  void aFloodOfAbsentKeysPushesOutNoValueAndLeavesBoundedMarkers() {
    GuardedCache<Long, Row> a =
        fleet.rowsBuilder(fleet.node()).absentTtl(ofMinutes(10)).build(database::findAll, 512);
    a.getAll(ids(1, 100));

    assertThat(a.getAll(ids(-12_000, -1))).isEmpty();

    assertThat(a.lookupAll(ids(1, 100)).values()).allMatch(it -> it.origin() == Origin.LOCAL);
    assertThat(a.stats().localEntries()).isEqualTo(10_100);
    String markers = fleet.namespace + ":rows:-*";
    assertThat((List<?>) Deployment.standaloneServer().call("KEYS", markers))
        .hasSizeBetween(1, 10_000);
  }

  @Test
  void aBulkLoaderThatReturnsNullFailsAndMarksNothingAbsent() {
    GuardedCache<Long, Row> a = fleet.rowsBuilder(fleet.node()).build(ids -> null, 10);

    assertThatNullPointerException().isThrownBy(() -> a.get(1L)).withMessageContaining("a map");
    assertThat(a.get(1L, database::find)).isEqualTo(new Row(1, 1));
  }
}
