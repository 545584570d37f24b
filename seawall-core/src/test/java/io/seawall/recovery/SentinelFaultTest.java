package io.seawall.recovery;

import static io.seawall.NodeStatus.RedisState.DOWN;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Outages.await;
import static io.seawall.testing.Outages.awaitHitInRedis;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Traffic;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SentinelFaultTest {
  @AutoClose private static final SentinelGroup GROUP = SentinelGroup.start();

  @RegisterExtension final Fleet fleet = new Fleet();

  @BeforeEach
  void heal() {
    GROUP.heal();
    fleet.on(() -> RedisSettings.of(GROUP.uri()).timeout(Traffic.TIMEOUT));
  }

  @Test
  void killedPrimary() throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    GROUP.killPrimary();
    traffic.assertRecovers();
  }

  @Test
  void nodesLeaveADeposedPrimaryThatStillAnswers() throws Exception {
    Traffic traffic = new Traffic(fleet);
    traffic.flow();
    RedisServer deposed = GROUP.primary();
    GROUP.splitBrain();

    eventually().until(() -> !deposed.text("CLIENT", "LIST").contains("cmd=evalsha"));
    traffic.assertRecovers();
  }

  @Test
  void writesThatAFailoverLostAreRepeatedAndTheRestOfTheCacheStays() {
    GuardedCache<Long, Row> a = fleet.rows(Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::lasting);
    awaitHitInRedis(a, 1);
    awaitHitInRedis(a, 2);
    b.get(1L);
    GROUP.holdReplication();
    Row next = fleet.database.update(1);
    a.invalidate(1L);
    fleet.awaitLog();
    assertThat(b.get(1L)).as("not refilled from a replica").isEqualTo(next);
    // Nobody invalidates row 2, so version 1 shows that its entry has survived.
    fleet.database.update(2);

    GROUP.killPrimary();
    awaitHitInRedis(a, 2);

    assertThat(a.get(1L)).isEqualTo(next);
    eventually().until(() -> b.get(1L), next::equals);
    eventually().until(() -> a.get(2L), new Row(2, 1)::equals);
  }

  @Test
  void aNodeThatCannotHearTheSentinelsLeavesAReplicaAndCatchesUpLater() {
    List<FaultProxy> links =
        GROUP.sentinels().stream().map(it -> fleet.using(FaultProxy.to(it.port()))).toList();
    String uri =
        links.stream()
            .map(link -> "127.0.0.1:" + link.port())
            .collect(joining(",", "redis-sentinel://", "#" + SentinelGroup.NAME));
    Seawall deaf = fleet.node(it -> it.redis(RedisSettings.of(uri).timeout(Traffic.TIMEOUT)));
    GuardedCache<Long, Row> a = fleet.rows(deaf, Outages::redisOnly);
    GuardedCache<Long, Row> b = fleet.rows(Outages::redisOnly);
    awaitHitInRedis(b, 1);

    links.forEach(FaultProxy::cut);
    GROUP.failover();
    await(DOWN, deaf);
    Row next = fleet.database.update(1);
    a.invalidate(1L);
    assertThat(a.get(1L)).isEqualTo(next);
    links.get(2).restore();

    eventually().until(() -> b.get(1L), next::equals);
    awaitHitInRedis(a, 1);
  }
}
