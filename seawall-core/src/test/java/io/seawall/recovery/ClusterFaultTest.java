package io.seawall.recovery;

import static io.seawall.NodeStatus.RedisState.PARTLY_DOWN;
import static io.seawall.NodeStatus.RedisState.UP;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Outages.await;
import static io.seawall.testing.Outages.awaitHitInRedis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.internal.HostAndPort;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.MappingSocketAddressResolver;
import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClusterFaultTest {
  @AutoClose private static final RedisCluster CLUSTER = RedisCluster.start();

  @RegisterExtension final Fleet fleet = new Fleet();
  private final String log = fleet.namespace + ":#log";

  @BeforeEach
  void connect() {
    fleet.on(() -> RedisSettings.of(CLUSTER.seedUris()).timeout(Traffic.TIMEOUT));
  }

  private static RedisServer ownerOf(String key) {
    return CLUSTER.ownerOf(key.getBytes(UTF_8));
  }

  private static RedisServer otherThan(RedisServer primary) {
    return CLUSTER.primaries().stream().filter(it -> !it.equals(primary)).findFirst().orElseThrow();
  }

  private long idOn(RedisServer primary) {
    return ids(1, 200).stream()
        .filter(id -> ownerOf(fleet.redisKey(id)).equals(primary))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void failoverOfTheShardThatHoldsTheLog() throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    RedisServer killed = ownerOf(log);
    CLUSTER.killPrimary(killed);
    try {
      CLUSTER.primaries().forEach(primary -> primary.call("SCRIPT", "FLUSH"));
      traffic.assertRecovers();
    } finally {
      CLUSTER.rejoin(killed);
    }
  }

  @Test
  void aDeadShardDegradesOnlyItsKeys() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::lasting);
    RedisServer dead = otherThan(ownerOf(log));
    RedisServer replica = CLUSTER.replicasOf(dead).get(0);
    long lost = idOn(dead);
    long kept = idOn(otherThan(dead));
    b.getAll(List.of(lost, kept));
    replica.call("CONFIG", "SET", "cluster-replica-no-failover", "yes");
    dead.kill();
    Row lostNext = fleet.database.update(lost);
    try {
      await(PARTLY_DOWN, node);
      a.invalidate(lost);
      assertThat(a.get(lost)).isEqualTo(lostNext);
      awaitHitInRedis(a, kept);
      Row keptNext = fleet.database.update(kept);
      a.invalidate(kept);
      eventually().until(() -> b.get(kept), keptNext::equals);

      Seawall newcomer = fleet.startNode(builder -> builder);
      awaitHitInRedis(fleet.rows(newcomer, Outages::redisOnly), kept);
    } finally {
      replica.call("CONFIG", "SET", "cluster-replica-no-failover", "no");
      eventually().until(() -> replica.info("replication").get("role"), "master"::equals);
      CLUSTER.rejoin(dead);
    }
    eventually().until(() -> b.get(lost), lostNext::equals);
    awaitHitInRedis(a, lost);
  }

  @Test
  void withoutTheLogAShardIsUsedAgainOnlyIfItHasNotBeenTakenOver() {
    fleet.on(() -> RedisSettings.of(CLUSTER.seedUris()).timeout(Fleet.PATIENT));
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    RedisServer logShard = ownerOf(log);
    RedisServer shard = otherThan(logShard);
    long id = idOn(shard);
    String mark = shard.text("KEYS", fleet.namespace + ":#mark:*");
    logShard.call("ACL", "SETUSER", "default", "-eval", "-evalsha");
    try {
      shard.call("CLIENT", "KILL", "TYPE", "normal");
      awaitHitInRedis(rows, id);

      shard.call("HSET", mark, "term", "the next");
      shard.call("CLIENT", "KILL", "TYPE", "normal");
      Outages.awaitInspections(shard, mark);
      assertThat(rows.lookup(id).origin()).isEqualTo(Origin.SOURCE);
    } finally {
      logShard.call("ACL", "SETUSER", "default", "+@all");
    }
    awaitHitInRedis(rows, id);
  }

  @Test
  void withoutTheLogAPageThatWasMadeOfLocalEntriesStaysOnItsNode() {
    fleet.on(() -> RedisSettings.of(CLUSTER.seedUris()).timeout(Fleet.PATIENT));
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.sourceLag(Duration.ZERO));
    GuardedCache<Long, Row> pages =
        node.cache("pages", Long.class, Row.class).dependsOnReads().build(rows::get);
    GuardedCache<Long, Row> writer = fleet.rows(cache -> cache.sourceLag(Duration.ZERO));
    RedisServer logShard = ownerOf(log);
    long id =
        ids(1, 200).stream()
            .filter(it -> !ownerOf(fleet.redisKey(it)).equals(logShard))
            .filter(it -> !ownerOf(fleet.namespace + ":pages:" + it).equals(logShard))
            .findFirst()
            .orElseThrow();
    Row old = rows.get(id);
    logShard.call("ACL", "SETUSER", "default", "-eval", "-evalsha");
    try {
      writer.write(id, () -> fleet.database.update(id));
      fleet.skip(Duration.ofSeconds(2));
      eventually().until(() -> node.status().logLag().toMillis() > 1_100);
      eventually().until(() -> rows.lookup(id).origin() == Origin.LOCAL);
      assertThat(pages.get(id)).isEqualTo(old);
    } finally {
      logShard.call("ACL", "SETUSER", "default", "+@all");
    }

    eventually().until(() -> pages.get(id).version() == 2);
  }

  @Test
  void reshardingOfEntriesTheLogAndAMarkClearsNothing() throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    Object epoch = ownerOf(log).call("HGET", log, "epoch");
    List<String> keys = List.of(log, fleet.namespace + ":#mark:0", fleet.redisKey(1));

    for (String key : keys) {
      RedisServer target = otherThan(ownerOf(key));
      CLUSTER.beginMove(SlotHash.getSlot(key), target);
      traffic.flow();
      // It has to follow ASK before it trusts any server.
      fleet.close(fleet.node());
      CLUSTER.finishMove(SlotHash.getSlot(key), target);
    }

    traffic.assertRecovers();
    assertThat(ownerOf(log).call("HGET", log, "epoch")).isEqualTo(epoch);
    for (RedisServer primary : CLUSTER.primaries()) {
      eventually()
          .untilAsserted(
              () -> assertThat(primary.text("KEYS", fleet.namespace + ":#mark:*")).hasLineCount(1));
    }
  }

  @Test
  void aRedirectionByAddressReachesAMemberThatIsKnownByName() {
    CLUSTER
        .servers()
        .forEach(it -> it.call("CONFIG", "SET", "cluster-announce-hostname", "localhost"));
    for (RedisServer server : CLUSTER.servers()) {
      eventually()
          .until(
              () ->
                  server
                      .text("CLUSTER", "NODES")
                      .lines()
                      .allMatch(it -> it.contains(",localhost")));
    }
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    Outages.awaitHitInRedis(rows, 1);
    int slot = SlotHash.getSlot(fleet.redisKey(1));
    RedisServer target = otherThan(ownerOf(fleet.redisKey(1)));

    CLUSTER.beginMove(slot, target);
    try {
      Outages.awaitHitInRedis(rows, 1);
    } finally {
      CLUSTER.finishMove(slot, target);
      CLUSTER.servers().forEach(it -> it.call("CONFIG", "SET", "cluster-announce-hostname", ""));
    }
  }

  @Test
  void oneSeedThatAnswersIsEnoughAndItsConnectionIsKept() {
    FaultProxy dead = fleet.using(FaultProxy.to(CLUSTER.servers().get(0).port()));
    FaultProxy silent = fleet.using(FaultProxy.to(CLUSTER.servers().get(1).port()));
    FaultProxy alive = fleet.using(FaultProxy.to(CLUSTER.servers().get(5).port()));
    dead.cut();
    silent.blackHole();
    fleet.on(() -> RedisSettings.of(dead.uri(), silent.uri(), alive.uri()));
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    CLUSTER.primaries().forEach(primary -> awaitHitInRedis(rows, idOn(primary)));

    // Each survey dials the dead seed anew.
    eventually()
        .until(
            () -> {
              int connections = alive.connectionsAccepted();
              int surveys = dead.connectionsAccepted();
              eventually().until(() -> dead.connectionsAccepted() >= surveys + 2);
              return alive.connectionsAccepted() == connections;
            });
  }

  @Test
  void everyServerIsReplacedBehindTheSeedsName() {
    RedisServer first = clusterOfOne();
    RedisServer second = clusterOfOne();
    AtomicReference<RedisServer> named = new AtomicReference<>(first);
    UnaryOperator<HostAndPort> names =
        address ->
            address.getHostText().equals("localhost")
                ? HostAndPort.of("127.0.0.1", named.get().port())
                : address;
    ClientResources resources =
        ClientResources.builder()
            .socketAddressResolver(MappingSocketAddressResolver.create(names))
            .build();
    fleet.using(resources::shutdown);
    fleet.on(() -> RedisSettings.of("redis://localhost:" + first.port()).resources(resources));
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    awaitHitInRedis(rows, 1);

    named.set(second);
    first.kill();

    awaitHitInRedis(rows, 1);
    assertThat(second.call("EXISTS", fleet.redisKey(1))).isEqualTo(1L);
  }

  @Test
  void aSlotWithoutAnOwnerDegradesOnlyItsKeys() {
    RedisServer server = clusterOfOne();
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    int slot = SlotHash.getSlot(fleet.redisKey(1));

    server.call("CLUSTER", "DELSLOTS", slot);
    await(PARTLY_DOWN, node);
    rows.get(2L);
    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));
    assertThat(rows.lookup(2L).origin()).isEqualTo(Origin.REDIS);

    server.call("CLUSTER", "ADDSLOTS", slot);
    await(UP, node);
    awaitHitInRedis(rows, 1);
  }

  private RedisServer clusterOfOne() {
    RedisServer server =
        RedisServer.start(
            "--cluster-enabled yes --cluster-require-full-coverage no --cluster-announce-ip 127.0.0.1"
                .split(" "));
    fleet.using(server).call("CLUSTER", "ADDSLOTSRANGE", 0, SlotHash.SLOT_COUNT - 1);
    return server;
  }
}
