package io.seawall.recovery;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Outages.awaitHitInRedis;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.ShardingProxy;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Tour;
import io.seawall.testing.Traffic;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyFaultTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final ShardingProxy twemproxy = fleet.using(ShardingProxy.start());

  @BeforeEach
  void connect() {
    fleet.on(() -> RedisSettings.of(twemproxy.uri()).timeout(Fleet.PATIENT));
  }

  private RedisServer shard(String key, boolean holdingIt) {
    return twemproxy.shards().stream()
        .filter(shard -> shard.call("EXISTS", key).equals(1L) == holdingIt)
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest(name = "holding the log: {0}")
  @ValueSource(booleans = {false, true})
  void aShardDiesAndReturnsEmpty(boolean holdingTheLog) throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    RedisServer shard = shard(fleet.namespace + ":#log", holdingTheLog);

    shard.kill();
    traffic.flow();
    traffic.awaitRedisHits();
    shard.restart();

    traffic.assertRecovers();
    assertThat(shard.text("KEYS", fleet.namespace + ":rows:*")).isNotEmpty();
  }

  @Test
  void shardsThatReturnWithOldDataAreFoundOut() {
    GuardedCache<Long, Row> rows = fleet.rows(Outages::lasting);
    rows.getAll(ids(1, 30));
    twemproxy.shards().forEach(RedisServer::snapshot);
    List<Row> next = ids(1, 30).stream().map(fleet.database::update).toList();
    Seawall writer = fleet.node();
    fleet.rows(writer, Outages::redisOnly).invalidateAll(ids(1, 30));
    fleet.close(writer);
    fleet.awaitLog();

    shard(fleet.namespace + ":#log", false).restartFromSnapshot();

    eventually()
        .untilAsserted(() -> assertThat(rows.getAll(ids(1, 30)).values()).hasSameElementsAs(next));
  }

  @Test
  void nodesMoveToAnotherProxy() throws Exception {
    FaultProxy first = fleet.using(FaultProxy.to(twemproxy.port()));
    FaultProxy second = fleet.using(FaultProxy.to(twemproxy.port()));
    fleet.on(() -> RedisSettings.of(first.uri(), second.uri()).timeout(Traffic.TIMEOUT));
    second.cut();
    Traffic traffic = new Traffic(fleet);

    second.restore();
    first.blackHole();
    traffic.flow();

    traffic.assertRecovers();
  }

  /** Codis routes these by their key, or answers them itself, and refuses much else. */
  @Test
  void onlyCommandsThatCodisAcceptsAreSent() throws Exception {
    FaultProxy tap = fleet.using(FaultProxy.to(twemproxy.port()));
    fleet.on(() -> RedisSettings.of(tap.uri()).behindProxy().timeout(Fleet.PATIENT));

    Tour.take(fleet);
    tap.cut();
    tap.restore();
    awaitHitInRedis(fleet.rows(Outages::redisOnly), 1);

    assertThat(tap.commandsSeen()).containsOnly("PING", "MGET", "EVAL", "EVALSHA");
  }
}
