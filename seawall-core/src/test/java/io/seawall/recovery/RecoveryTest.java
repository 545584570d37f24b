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
import io.seawall.testing.Database;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes that Redis never had, or had and lost. */
class RecoveryTest {
  /** One more than a node remembers. */
  private static final int TOO_MANY = 200_001;

  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;
  private final RedisServer server = fleet.using(RedisServer.start());
  private final FaultProxy link = fleet.using(FaultProxy.to(server.port()));
  private final String mark = fleet.namespace + ":#mark:0";
  private final String log = fleet.namespace + ":#log";

  @BeforeEach
  void connectDirectly() {
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
  }

  private Seawall nodeBehind(FaultProxy proxy) {
    return fleet.node(it -> it.redis(RedisSettings.of(proxy.uri()).timeout(Fleet.PATIENT)));
  }

  private void cutOff(FaultProxy proxy, Seawall node) {
    proxy.cut();
    await(DOWN, node);
  }

  @Test
  void anInvalidationDuringAnOutageIsAppliedBeforeTheNodeReadsTheKeyFromRedis() {
    Seawall node = nodeBehind(link);
    GuardedCache<Long, Row> a = fleet.rows(node, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::lasting);
    b.getAll(ids(1, 2));
    cutOff(link, node);
    Row next = database.update(1);
    a.invalidate(1L);

    // Redis comes back, but refuses the invalidation.
    server.call("CONFIG", "SET", "min-replicas-to-write", "1");
    link.restore();
    awaitHitInRedis(a, 2);
    assertThat(a.get(1L)).isEqualTo(next);
    assertThat(b.get(1L)).isEqualTo(new Row(1, 1));

    server.call("CONFIG", "SET", "min-replicas-to-write", "0");
    eventually().until(() -> b.get(1L), next::equals);
    awaitHitInRedis(a, 1);
  }

  @Test
  void aClearDuringAnOutageIsAppliedAfterwards() {
    Seawall node = nodeBehind(link);
    GuardedCache<Long, Row> a = fleet.rows(node, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::lasting);
    b.get(1L);
    cutOff(link, node);
    Row next = database.update(1);
    a.clear();

    link.restore();
    await(UP, node);

    assertThat(a.get(1L)).isEqualTo(next);
    eventually().until(() -> b.get(1L), next::equals);
  }

  @Test
  void aPutThatWasUnderWayIsNotRepeatedOverANewerValue() throws Exception {
    Seawall node = nodeBehind(link);
    GuardedCache<Long, Row> a = fleet.rows(node, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::redisOnly);
    Row older = database.update(1);
    link.holdRequestsFrom(fleet.redisKey(1));
    var put =
        fleet.start(
            () -> {
              a.put(1L, older);
              return null;
            });
    link.awaitHeld();
    cutOff(link, node);
    put.get();
    Row newer = database.update(1);
    b.put(1L, newer);

    link.restore();
    fleet.awaitLog();

    assertThat(List.of(a.get(1L), b.get(1L))).containsOnly(newer);
  }

  @Test
  void moreInvalidationsThanNodesRememberClearTheCacheOnceForTheFleet() {
    FaultProxy otherLink = fleet.using(FaultProxy.to(server.port()));
    Seawall first = nodeBehind(link);
    Seawall second = nodeBehind(otherLink);
    GuardedCache<Long, Row> a = fleet.rows(first, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(second, Outages::redisOnly);
    GuardedCache<Long, Row> bystander = fleet.rows(Outages::lasting);
    bystander.get(60_000L);
    cutOff(link, first);
    cutOff(otherLink, second);
    Row next = database.update(60_000);
    for (GuardedCache<Long, Row> rows : List.of(a, b)) {
      rows.invalidateAll(ids(1, 210_000));
    }
    assertThat(first.status().unsentWrites()).isLessThanOrEqualTo(TOO_MANY);

    link.restore();
    eventually().until(() -> bystander.get(60_000L), next::equals);
    Object clears = server.call("HGET", log, "clears");
    otherLink.restore();
    fleet.awaitLog();

    assertThat(server.call("HGET", log, "clears")).isEqualTo(clears);
    assertThat(b.get(60_000L)).isEqualTo(next);
    assertThat(server.commandCounts().get("set")).as("no burst").isLessThan(10_000);
  }

  @Test
  void aRestartFromASnapshotClearsOnceEvenIfTheWriterIsGone() {
    Seawall early = fleet.node();
    Seawall late = nodeBehind(link);
    GuardedCache<Long, Row> a = fleet.rows(early, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(late, Outages::redisOnly);
    Row next = snapshotThenWrite();
    cutOff(link, late);

    server.kill();
    await(DOWN, early);
    server.restartFromSnapshot();
    await(UP, early);
    assertThat(a.get(1L)).isEqualTo(next);
    link.restore();
    await(UP, late);

    assertThat(b.lookup(1L).origin()).isEqualTo(Origin.REDIS);
    assertThat(b.get(1L)).isEqualTo(next);
  }

  @Test
  void aNodeThatStartsAfterTheRestartNoticesItToo() {
    Row next = snapshotThenWrite();
    server.restartFromSnapshot();

    assertThat(fleet.rows(Outages::redisOnly).get(1L)).isEqualTo(next);
  }

  @Test
  void aSnapshotIsNotReadWhileRedisRefusesToClearIt() {
    Row next = snapshotThenWrite();
    server.restartFromSnapshot();
    server.call("CONFIG", "SET", "min-replicas-to-write", "1");
    Seawall node = fleet.startNode(builder -> builder);
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    eventually()
        .untilAsserted(() -> assertThat(node.status().lastRedisTrouble()).contains("NOREPLICAS"));
    assertThat(rows.get(1L)).isEqualTo(next);

    server.call("CONFIG", "SET", "min-replicas-to-write", "0");
    awaitHitInRedis(rows, 1);
    assertThat(rows.get(1L)).isEqualTo(next);
  }

  @Test
  void withoutInfoARestartFromASnapshotIsNoticedByTheMarkItLost() {
    RedisServer blind =
        fleet.using(RedisServer.start("--user default on nopass ~* &* +@all -info".split(" ")));
    fleet.on(() -> RedisSettings.of(blind.uri()).timeout(Fleet.PATIENT));
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    rows.get(1L);
    blind.snapshot();
    Row next = database.update(1);
    blind.call("DEL", fleet.redisKey(1));
    Outages.awaitInspections(blind, mark);

    blind.kill();
    await(DOWN, node);
    blind.restartFromSnapshot();
    await(UP, node);

    assertThat(rows.get(1L)).isEqualTo(next);
  }

  /** The mark is made to say that another primary took over two minutes ago. */
  @Test
  void aNodeThatStayedTooLongWithADeposedPrimaryClears() {
    Seawall node = nodeBehind(link);
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    rows.get(1L);
    Row next = database.update(1);
    cutOff(link, node);
    long at = Long.parseLong(server.text("HGET", mark, "at"));
    server.call("HSET", mark, "term", "the next", "since", at - Duration.ofMinutes(2).toMillis());

    link.restore();
    await(UP, node);

    assertThat(rows.get(1L)).isEqualTo(next);
  }

  @Test
  void aRestartThatIsReportedAgainAfterAnotherClearsNothing() {
    fleet.node();
    reportRestart("of one shard");
    reportRestart("of another");
    Object epoch = server.call("HGET", log, "epoch");

    reportRestart("of one shard");

    assertThat(server.call("HGET", log, "epoch")).isEqualTo(epoch);
  }

  private void reportRestart(String cause) {
    server.call("HSET", mark, "restored", cause);
    eventually().until(() -> server.text("HGET", mark, "restored").isEmpty());
  }

  @Test
  void anHourWithoutNodesClearsNothing() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    rows.get(1L);
    fleet.close(node);
    server.call("HINCRBY", mark, "at", -Duration.ofHours(1).toMillis());

    assertThat(fleet.rows(Outages::redisOnly).lookup(1L).origin()).isEqualTo(Origin.REDIS);
  }

  @Test
  void theMarkKeepsItsLayoutAndAForeignOneIsReplaced() {
    server.call("SET", mark, "something else");
    fleet.node();

    assertThat(server.text("HKEYS", mark).lines())
        .containsExactlyInAnyOrder("version", "process", "at", "term", "since", "restored");
    assertThat(server.text("HGET", mark, "version")).isEqualTo("1");
    assertThat(server.text("HGET", mark, "process")).isEqualTo(server.info("server").get("run_id"));
    assertThat(server.text("HGET", mark, "at")).matches("\\d{13}");
    assertThat(server.text("HGET", mark, "since")).matches("\\d{13}");
    assertThat(server.call("HSTRLEN", mark, "term")).isEqualTo(8L);
    assertThat(server.text("HGET", mark, "restored")).isEmpty();
  }

  /** Leaves version 1 in a snapshot, and no node that remembers having written version 2. */
  private Row snapshotThenWrite() {
    Seawall writer = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(writer, Outages::redisOnly);
    rows.get(1L);
    server.snapshot();
    Row next = database.update(1);
    rows.invalidate(1L);
    fleet.close(writer);
    return next;
  }
}
