package io.seawall.setup;

import static io.seawall.lab.Restriction.ALWAYS_REPLICATES;
import static io.seawall.lab.Restriction.NO_INFO_IN_SCRIPTS;
import static io.seawall.lab.Restriction.READS_FROM_REPLICAS;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.RestrictedEndpoint;
import io.seawall.lab.Restriction;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Tour;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Proxies and managed services, each reached by a URI and nothing else. */
class EndpointTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  private RestrictedEndpoint connectTo(Restriction... restrictions) {
    RestrictedEndpoint endpoint = fleet.using(RestrictedEndpoint.start(restrictions));
    fleet.on(() -> RedisSettings.of(endpoint.uri()).timeout(Fleet.PATIENT));
    return endpoint;
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_ANY,
      names = {"PROXY", "LIKE_.*"})
  void noWriteOfABatchGoesAstray(Deployment deployment) {
    Seawall node = fleet.on(deployment).node();
    GuardedCache<Long, Row> reader =
        Outages.redisOnly(fleet.rowsBuilder(node)).build(fleet.database::findAll, 200);
    GuardedCache<Long, Row> writer = fleet.rows(Outages::redisOnly);
    List<Long> ids = ids(101, 300);
    reader.getAll(ids);
    eventually()
        .until(
            () ->
                writer.lookupAll(ids).values().stream()
                    .allMatch(it -> it.origin() == Origin.REDIS));

    List<Row> updated = ids.stream().map(fleet.database::update).toList();
    writer.invalidateAll(ids);

    assertThat(reader.getAll(ids).values()).hasSameElementsAs(updated);
    assertThat(node.status().lastRedisTrouble()).isNull();
  }

  @Test
  void everyScriptRunsUnderEveryRestrictionAtOnce() throws Exception {
    connectTo(
        Stream.of(Restriction.values())
            .filter(restriction -> restriction != Restriction.POSES_AS_CLUSTER)
            .toArray(Restriction[]::new));

    Tour.take(fleet);

    assertThat(fleet.node().status().lastRedisTrouble()).isNull();
  }

  @Test
  void whereReplicasAnswerMgetNoOldValueIsReadBack() {
    RestrictedEndpoint endpoint = connectTo(READS_FROM_REPLICAS);
    GuardedCache<Long, Row> writer = fleet.rows(Outages::redisOnly);
    GuardedCache<Long, Row> reader = fleet.rows(Outages::redisOnly);
    writer.get(1L);
    endpoint.shards().holdReplication();

    Row updated = fleet.database.update(1);
    writer.invalidate(1L);

    assertThat(reader.get(1L)).isEqualTo(updated);
    Outages.awaitHitInRedis(reader, 1);
  }

  @Test
  void aProxyWhosePrimariesAnswerMgetIsReadWithIt() {
    RedisServer shard = connectTo().shards().primaries().get(0);
    GuardedCache<Long, Row> rows = fleet.rows(Outages::redisOnly);
    rows.get(1L);
    long before = shard.commandCounts().get("mget");

    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.REDIS);

    assertThat(shard.commandCounts().get("mget")).isGreaterThan(before);
  }

  /** The replica has the latest marker, so only the part that it was never sent gives it away. */
  @Test
  void aFailoverIsNoticedWithoutInfoOrABrokenConnection() {
    RestrictedEndpoint endpoint = connectTo(NO_INFO_IN_SCRIPTS);
    endpoint.shards().addReplicas();
    RedisServer primary = endpoint.shards().primaries().get(0);
    GuardedCache<Long, Row> writer = fleet.rows(Outages::redisOnly);
    writer.get(1L);
    Object oldEntry = primary.call("DUMP", fleet.redisKey(1));
    fleet.database.update(1);
    writer.invalidate(1L);
    Outages.awaitInspections(primary, fleet.namespace + ":#mark:0");

    endpoint.shards().failOver();
    RedisServer promoted = endpoint.shards().primaries().get(0);
    promoted.call("RESTORE", fleet.redisKey(1), 0, oldEntry, "REPLACE");

    eventually().until(() -> isInvalidated(promoted, oldEntry));
    assertThat(fleet.rows(Outages::redisOnly).get(1L)).isEqualTo(new Row(1, 2));
  }

  @Test
  void whereNothingTellsProcessesApartAShardsErrorsCountAsAFailover() {
    RedisServer shard =
        connectTo(NO_INFO_IN_SCRIPTS, ALWAYS_REPLICATES).shards().primaries().get(0);
    Seawall node = fleet.node();
    GuardedCache<Long, Row> writer = fleet.rows(node, Outages::redisOnly);
    writer.get(1L);
    Object oldEntry = shard.call("DUMP", fleet.redisKey(1));
    fleet.database.update(1);
    writer.invalidate(1L);

    shard.call("ACL", "SETUSER", "endpoint", "-hdel");
    shard.call("RESTORE", fleet.redisKey(1), 0, oldEntry, "REPLACE");
    eventually().until(() -> shard.text("ACL", "LOG").contains("hdel"));
    shard.call("ACL", "SETUSER", "endpoint", "+hdel");

    eventually().until(() -> isInvalidated(shard, oldEntry));
  }

  private boolean isInvalidated(RedisServer server, Object oldEntry) {
    return !Objects.deepEquals(server.call("DUMP", fleet.redisKey(1)), oldEntry);
  }

  @Test
  void aMissingCommandIsNamedWithTheRemedy() {
    RedisServer server = fleet.using(RedisServer.start("--rename-command", "GETRANGE", ""));
    Seawall node =
        fleet.startNode(it -> it.redis(RedisSettings.of(server.uri()).timeout(Fleet.PATIENT)));

    eventually()
        .untilAsserted(
            () ->
                assertThat(node.status().lastRedisTrouble())
                    .contains("Seawall needs GETRANGE: enable it"));
    assertThat(node.status().redis()).isEqualTo(RedisState.DOWN);
  }

  @Test
  void aClusterThatIsTakenForOneServerIsNotUsed() {
    Seawall node =
        fleet.startNode(
            it -> it.redis(Deployment.CLUSTER.settings().timeout(Fleet.PATIENT).behindProxy()));

    eventually()
        .untilAsserted(
            () -> assertThat(node.status().lastRedisTrouble()).contains("may run CLUSTER NODES"));
    assertThat(node.status().redis()).isEqualTo(RedisState.DOWN);
  }

  @Test
  void anErrorThatNoCallerSeesIsInTheStatus() {
    RedisServer server = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    server.call("ACL", "SETUSER", "default", "-mget");

    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));

    assertThat(node.status().lastRedisTrouble()).contains("MGET failed: NOPERM", "needs +mget");
  }

  /** Each way the value takes longer than the timeout, and nothing else crosses meanwhile. */
  @Test
  void aLargeValueOnASlowLinkKeepsTheConnection() {
    FaultProxy link = fleet.throughProxy();
    fleet.on(() -> RedisSettings.of(link.uri()).timeout(Duration.ofSeconds(1)));
    Seawall node = fleet.node();
    byte[] value = new byte[4 << 20];
    new Random(1).nextBytes(value);
    GuardedCache<Long, byte[]> files =
        node.cache("files", Long.class, byte[].class).localSize(0).build(id -> value);
    files.put(0L, new byte[1]);
    eventually().until(() -> node.status().subscribed());
    String trouble = node.status().lastRedisTrouble();
    link.throttle(3_500_000);

    files.put(1L, value);

    assertThat(files.lookup(1L).origin()).isEqualTo(Origin.REDIS);
    assertThat(node.status().lastRedisTrouble()).isEqualTo(trouble);
  }
}
