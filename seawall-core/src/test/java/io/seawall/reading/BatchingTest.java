package io.seawall.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Outages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes that leave together are still applied one by one, and in their order. */
class BatchingTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  @Test
  void writesToOneKeyDoNotOvertakeEachOther() {
    FaultProxy proxy = fleet.throughProxy();
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    rows.put(0L, new Row(0, 1));
    rows.invalidate(0L);
    List<CompletableFuture<Void>> writes = new ArrayList<>();

    proxy.holdReplies();
    for (long id = 1; id <= 300; id++) {
      writes.add(rows.invalidateAsync(id));
      writes.add(rows.putAsync(id, new Row(id, 7)));
      writes.add(id % 2 == 0 ? rows.invalidateAsync(id) : rows.putAsync(id, new Row(id, 8)));
    }
    proxy.release();
    writes.forEach(CompletableFuture::join);

    rows.getAll(Fleet.ids(1, 300))
        .forEach((id, row) -> assertThat(row).isEqualTo(new Row(id, id % 2 == 0 ? 1 : 8)));
  }

  /** Redis refuses the put, whose script it has not seen, and takes the invalidation behind it. */
  @Test
  void aPutThatMustBeSentAgainDoesNotUndoALaterInvalidation() {
    RedisServer redis = fleet.using(RedisServer.start());
    FaultProxy proxy = fleet.using(FaultProxy.to(redis.port()));
    fleet.on(() -> RedisSettings.of(proxy.uri()).timeout(Fleet.PATIENT));
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    rows.invalidate(0L);

    proxy.holdReplies();
    CompletableFuture<Void> put = rows.putAsync(1L, new Row(1, 7));
    CompletableFuture<Void> invalidation = rows.invalidateAsync(1L);
    proxy.release();
    put.join();
    invalidation.join();

    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));
    rows.put(2L, new Row(2, 7));
    assertThat(rows.get(2L)).isEqualTo(new Row(2, 7));
  }

  /**
   * The caller and the I/O thread both send here, and the latter's writes skip the former's queue.
   */
  @Test
  void batchesFromDifferentThreadsDoNotOvertakeEachOther() {
    GuardedCache<Long, Row> rows = fleet.on(Deployment.STANDALONE).rows(Outages::redisOnly);
    rows.put(0L, new Row(0, 1));
    List<CompletableFuture<Void>> writes = new ArrayList<>();

    for (long id = 1; id <= 20_000; id++) {
      writes.add(rows.putAsync(id, new Row(id, 7)));
      writes.add(rows.putAsync(id, new Row(id, 8)));
    }
    writes.forEach(CompletableFuture::join);

    assertThat(rows.getAll(Fleet.ids(1, 20_000)).values())
        .filteredOn(row -> row.version() != 8)
        .isEmpty();
  }

  @Test
  void eachKeyOfABulkLoadGetsItsOwnVerdictFromFewCommands() throws Exception {
    RedisServer redis = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT));
    GuardedCache<Long, Row> writer = fleet.rows(Outages::redisOnly);
    GuardedCache<Long, Row> bulk =
        Outages.redisOnly(fleet.rowsBuilder(fleet.node())).build(fleet.database::findAll, 2_000);
    long before = redis.commandCounts().get("evalsha");
    Gate gate = fleet.database.pauseNext();

    Future<Map<Long, Row>> read = fleet.start(() -> bulk.getAll(Fleet.ids(1, 2_000)));
    gate.awaitArrival();
    writer.invalidateAll(Fleet.ids(500, 502));
    gate.open();

    assertThat(read.get()).hasSize(2_000);
    assertThat(redis.commandCounts().get("evalsha") - before).isLessThan(2_000);
    assertThat(Fleet.ids(498, 504))
        .filteredOn(id -> writer.peek(id) == null)
        .containsExactly(500L, 501L, 502L);
  }
}
