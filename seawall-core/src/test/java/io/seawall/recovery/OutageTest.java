package io.seawall.recovery;

import static io.seawall.NodeStatus.RedisState.DOWN;
import static io.seawall.NodeStatus.RedisState.UP;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Outages.await;
import static io.seawall.testing.Outages.awaitHitInRedis;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Outages;
import io.seawall.testing.Traffic;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What can go wrong with one server, or with the way to it. */
class OutageTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = fleet.using(RedisServer.start());
  private final FaultProxy link = fleet.using(FaultProxy.to(server.port()));

  @BeforeEach
  void connectThroughTheProxy() {
    fleet.on(() -> RedisSettings.of(link.uri()).timeout(Traffic.TIMEOUT));
  }

  private void survivesOutage(Runnable begin, Runnable end) throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    begin.run();
    traffic.awaitState(DOWN);
    traffic.flow();
    end.run();
    traffic.assertRecovers();
  }

  private void survives(Runnable begin, Runnable end) throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    begin.run();
    traffic.flow();
    end.run();
    traffic.assertRecovers();
  }

  @Test
  void killedAndRestartedEmpty() throws Exception {
    survivesOutage(server::kill, server::restart);
  }

  @Test
  void killedAndRestartedFromASnapshot() throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    server.snapshot();
    traffic.flow();
    server.kill();
    traffic.awaitState(DOWN);
    server.restartFromSnapshot();
    traffic.assertRecovers();
  }

  @Test
  void frozen() throws Exception {
    survivesOutage(server::freeze, server::thaw);
  }

  @Test
  void cutOff() throws Exception {
    survivesOutage(link::cut, link::restore);
  }

  @Test
  void blackHole() throws Exception {
    survivesOutage(link::blackHole, link::restore);
  }

  @Test
  void linkSlowerThanTheTimeout() throws Exception {
    survivesOutage(() -> link.delay(Traffic.TIMEOUT), link::restore);
  }

  @Test
  void linkThatIsMerelySlow() throws Exception {
    survives(() -> link.delay(Duration.ofMillis(5)), link::restore);
  }

  @Test
  void connectionsThatStaySilentForEverAreReplaced() throws Exception {
    survives(link::silenceExisting, () -> {});
  }

  @Test
  void flushAll() throws Exception {
    survives(() -> server.call("FLUSHALL"), () -> {});
  }

  @Test
  void scriptFlush() throws Exception {
    survives(() -> server.call("SCRIPT", "FLUSH"), () -> {});
  }

  @Test
  void evictionOfSeawallsOwnKeys() throws Exception {
    Traffic traffic = new Traffic(fleet);
    String epoch = epochOfTheLog();
    server.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
    server.call("CONFIG", "SET", "maxmemory", "1");
    // Redis evicts a little at a time, and the log last because it is polled.
    eventually().until(() -> !epoch.equals(epochOfTheLog()));
    traffic.flow();
    server.call("CONFIG", "SET", "maxmemory", "0");
    traffic.assertRecovers();
    assertThat(epochOfTheLog()).isNotEqualTo(epoch);
  }

  /** As text, two tokens can look the same. */
  private String epochOfTheLog() {
    return Arrays.toString((byte[]) server.call("HGET", fleet.namespace + ":#log", "epoch"));
  }

  @Test
  void outOfMemory() throws Exception {
    survives(
        () -> server.call("CONFIG", "SET", "maxmemory", "1"),
        () -> server.call("CONFIG", "SET", "maxmemory", "0"));

    assertThat(server.info("errorstats")).containsKey("errorstat_OOM");
  }

  @Test
  void tooFewReplicasToWrite() throws Exception {
    survives(
        () -> server.call("CONFIG", "SET", "min-replicas-to-write", "1"),
        () -> server.call("CONFIG", "SET", "min-replicas-to-write", "0"));

    assertThat(server.info("errorstats")).containsKey("errorstat_NOREPLICAS");
  }

  @Test
  void invalidationsReachOtherNodesWhileRedisIsOutOfMemory() {
    GuardedCache<Long, Row> a = fleet.rows(Outages::lasting);
    GuardedCache<Long, Row> b = fleet.rows(Outages::lasting);
    b.get(1L);
    server.call("CONFIG", "SET", "maxmemory", "1");

    Row next = fleet.database.update(1);
    a.invalidate(1L);

    eventually().until(() -> b.get(1L), next::equals);
  }

  @Test
  void aLocalCopyCostsTheSourceNothingDuringAnOutageOrAfterIt() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.localTtl(Duration.ofMinutes(5)));
    rows.getAll(ids(1, 50));
    int queries = fleet.database.queries();

    link.blackHole();
    await(DOWN, node);
    fleet.skip(Duration.ofMinutes(3));
    assertThat(rows.getAll(ids(1, 50))).hasSize(50);
    link.restore();
    await(UP, node);
    assertThat(rows.getAll(ids(1, 50))).hasSize(50);

    assertThat(fleet.database.queries()).isEqualTo(queries);
  }

  /** With a timeout for each of these calls, the test would run for a quarter of an hour. */
  @Test
  void onceTheFailureIsKnownNoCallWaitsForRedisAndNothingIsKeptForLater() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    link.blackHole();
    await(DOWN, node);
    server.call("CONFIG", "RESETSTAT");

    for (long id = 1; id <= 1_000; id++) {
      assertThat(rows.get(id)).isEqualTo(new Row(id, 1));
      rows.invalidate(0L);
    }
    assertThat(node.status().unsentWrites()).isOne();
    link.restore();
    fleet.awaitLog();

    // The probe of the new connection makes most of these.
    assertThat(server.commandCounts())
        .extractingByKeys("mget", "setrange", "set")
        .allMatch(calls -> calls < 200);
  }

  @Test
  void startsWithoutRedisAndConnectsByItself() {
    server.kill();
    Seawall node = fleet.startNode(builder -> builder);
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);

    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));
    assertThat(node.status().redis()).isEqualTo(DOWN);
    assertThat(node.status().lastRedisTrouble()).isNotBlank();

    server.restart();
    awaitHitInRedis(rows, 1);
    eventually().until(() -> node.status().subscribed());
  }

  @Test
  void startsWhileRedisIsFrozen() {
    server.freeze();
    Seawall node = fleet.startNode(builder -> builder);
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));

    server.thaw();
    awaitHitInRedis(rows, 1);
  }

  @Test
  void aColdCacheRefillsNoFasterThanTheSourceAllows() throws Exception {
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    rows.getAll(ids(1, 60));
    server.call("FLUSHALL");
    // Reads that are under way when the node misses its mark are not stored in Redis.
    Outages.awaitInspections(server, fleet.namespace + ":#mark:0");
    fleet.awaitLog();

    Gate database = fleet.database.pauseAll();
    List<Future<Row>> callers =
        ids(1, 60).stream().map(id -> fleet.start(() -> rows.get(id))).toList();
    database.awaitArrivals(16);
    fleet.awaitWaiters(60 - 16);
    database.open();

    assertThat(Fleet.results(callers)).hasSize(60).doesNotContainNull();
    assertThat(fleet.database.peak()).isEqualTo(16);
    assertThat(rows.lookupAll(ids(1, 60)).values()).allMatch(it -> it.origin() == Origin.REDIS);
  }
}
