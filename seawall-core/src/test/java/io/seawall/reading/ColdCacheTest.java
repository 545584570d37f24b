package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** While most reads miss, a read claims its key at once, and does not wait for the fill. */
class ColdCacheTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;

  private static GuardedCache<Long, Row> cold(GuardedCache<Long, Row> cache) {
    Fleet.ids(100, 170).forEach(cache::get);
    eventually().until(() -> cache.stats().flights() == 0);
    return cache;
  }

  @Test
  void theCallerReturnsBeforeRedisHasAnsweredTheFill() throws Exception {
    FaultProxy link = fleet.throughProxy();
    GuardedCache<Long, Row> rows = cold(fleet.rows());
    Gate gate = database.pauseNext();
    Future<Row> read = fleet.start(() -> rows.get(1L));
    gate.awaitArrival();

    link.holdReplies();
    gate.open();

    assertThat(read.get(5, TimeUnit.SECONDS)).isEqualTo(new Row(1, 1));
    link.release();
    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.LOCAL);
    assertThat(fleet.rows().lookup(1L).origin()).isEqualTo(Origin.REDIS);
  }

  @Test
  void aStampedeOnTwoNodesStillLoadsOnce() throws Exception {
    List<GuardedCache<Long, Row>> nodes = List.of(cold(fleet.rows()), fleet.rows());
    Fleet.ids(200, 270).forEach(nodes.get(1)::get);
    int before = database.queries();
    Gate gate = database.pauseAll();

    List<Future<Row>> reads =
        nodes.stream().flatMap(node -> fleet.start(10, () -> node.get(1L)).stream()).toList();
    fleet.awaitWaiters(19);
    gate.open();

    assertThat(Fleet.results(reads)).containsOnly(new Row(1, 1));
    assertThat(database.queries()).isEqualTo(before + 1);
  }

  @Test
  void aReadThatQueuesForAPermitHoldsNoLease() throws Exception {
    GuardedCache<Long, Row> busy = cold(fleet.rows(fleet.nodeWithPermits(1), cache -> cache));
    Gate gate = database.pauseNext();
    Future<Row> first = fleet.start(() -> busy.get(1L));
    gate.awaitArrival();
    Future<Row> queued = fleet.start(() -> busy.get(2L));
    fleet.awaitWaiters(1);

    eventually()
        .atMost(Duration.ofSeconds(3))
        .until(() -> Deployment.standaloneServer().call("EXISTS", fleet.redisKey(2)).equals(0L));

    gate.open();
    assertThat(Fleet.results(List.of(first, queued))).extracting(Row::id).containsExactly(1L, 2L);
  }

  @Test
  void aWriteDuringTheLoadStillWins() throws Exception {
    GuardedCache<Long, Row> rows = cold(fleet.rows());
    Gate gate = database.pauseNext();
    Future<Row> read = fleet.start(() -> rows.get(1L));
    gate.awaitArrival();
    Row changed = database.update(1);
    // The node hears of this write from the fill alone.
    Deployment.standaloneServer().call("DEL", fleet.redisKey(1));
    gate.open();
    read.get();

    eventually().until(() -> rows.stats().flights() == 0);
    assertThat(rows.get(1L)).isEqualTo(changed);
  }

  @Test
  void aRefusedFillLeavesALaterPutThatOnlyThisNodeHas() throws Exception {
    GuardedCache<Long, Object> codes =
        fleet.node().cache("codes", Long.class, Object.class).build(database::find);
    Fleet.ids(100, 170).forEach(codes::get);
    Gate gate = database.pauseNext();
    Future<Object> read = fleet.start(() -> codes.get(1L));
    gate.awaitArrival();
    Object unencodable = new Thread();
    codes.put(1L, unencodable);
    gate.open();
    read.get();

    eventually().until(() -> codes.stats().flights() == 0);
    assertThat(codes.get(1L)).isSameAs(unencodable);
  }

  @ParameterizedTest
  @CsvSource({"false, 2", "true, 1"})
  void aLoaderThatReadsThePrimaryLoadsOnceAfterAWrite(boolean primary, int loads) {
    GuardedCache<Long, Row> rows = fleet.rows(cache -> primary ? cache.readsPrimary() : cache);
    Row changed = rows.write(1L, () -> database.update(1));
    rows.get(1L);

    fleet.skip(Duration.ofSeconds(6));

    assertThat(rows.get(1L)).isEqualTo(changed);
    assertThat(database.queries()).isEqualTo(loads);
  }
}
