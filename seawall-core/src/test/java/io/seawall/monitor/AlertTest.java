package io.seawall.monitor;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.AlertSettings;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.ShardingProxy;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alerts from real trouble: each fires once for the fleet, and resolves once. */
class AlertTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE).frozen();
  private final List<Alert> heard = new CopyOnWriteArrayList<>();

  @Test
  void anAlertThatThreeNodesFindFiresOnceAndResolvesOnce() {
    List<Seawall> nodes = List.of(node(), node(), node());
    nodes.forEach(node -> big(node).get("secret"));

    passUntil(1, () -> nodes.stream().allMatch(node -> fires(node, AlertKind.BIG_VALUE)));
    fleet.skip(Duration.ofHours(1));
    passUntil(
        5,
        () ->
            nodes.stream().noneMatch(node -> fires(node, AlertKind.BIG_VALUE)) && heard.size() > 1);

    assertThat(heard).extracting(Alert::firing).containsExactly(true, false);
    assertThat(heard.get(0).message())
        .contains("Big value (big)", "600 KiB", "Likely storm: avalanche", "Next step: Look at")
        .doesNotContain("secret");
    assertThat(nodes.get(0).monitor().fleet().alerts())
        .extracting(Alert::kind)
        .containsExactly(AlertKind.BIG_VALUE);
  }

  @Test
  void anotherNodeResolvesTheAlertOfOneThatIsGone() {
    Seawall doomed = node();
    node();
    big(doomed).get("key");
    passUntil(1, () -> heard.size() == 1);

    fleet.close(doomed);

    passUntil(10, () -> heard.size() == 2);
    assertThat(heard.get(1).message()).isEqualTo("Resolved: Big value (big)");
  }

  @Test
  void aNodeThatTellsNobodyDoesNotSwallowTheAlert() {
    Seawall batchJob = fleet.node();
    big(batchJob).get("key");
    passUntil(1, () -> fires(batchJob, AlertKind.BIG_VALUE));

    big(node(alerts -> alerts.includeKeys(true))).get("key");

    passUntil(1, () -> heard.size() == 1);
    assertThat(heard.get(0).finding()).endsWith("Its key is key.");
  }

  @Test
  void withRedisDownEachNodeSpeaksForItselfAndThenOneTellsOfTheRestart() {
    RedisServer redis = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT));
    Seawall one = node();
    Seawall two = node();

    redis.kill();
    passUntil(1, () -> count(AlertKind.REDIS_DOWN, true) == 2);
    redis.restart();
    Outages.await(RedisState.UP, one, two);

    passUntil(5, () -> count(AlertKind.REDIS_DOWN, false) == 2);
    passUntil(10, () -> count(AlertKind.REDIS_FAILOVER, false) == 1);
    assertThat(count(AlertKind.REDIS_FAILOVER, true)).isEqualTo(1);
    assertThat(heard).hasSize(6);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAlertThatOutlastsAnOutageNeitherFlapsNorRepeats(boolean dataIsLost) {
    RedisServer redis = fleet.using(RedisServer.start());
    FaultProxy proxy = fleet.using(FaultProxy.to(redis.port()));
    fleet.on(() -> RedisSettings.of(proxy.uri()).timeout(Fleet.PATIENT));
    Seawall node = node();
    big(node).get("key");
    passUntil(1, () -> count(AlertKind.BIG_VALUE, true) == 1);

    if (dataIsLost) {
      redis.call("FLUSHALL");
    } else {
      proxy.cut();
      passUntil(20, () -> node.monitor().node().uptime().toSeconds() > 90);
      proxy.restore();
      Outages.await(RedisState.UP, node);
    }
    long back = node.monitor().node().uptime().toSeconds();
    passUntil(3, () -> node.monitor().node().uptime().toSeconds() > back + 15);
    assertThat(count(AlertKind.BIG_VALUE, false)).isZero();
    fleet.skip(Duration.ofHours(1));

    passUntil(5, () -> count(AlertKind.BIG_VALUE, false) == 1);
    assertThat(count(AlertKind.BIG_VALUE, true)).isEqualTo(1);
  }

  /** Redis stays up, so no other alert tells of it. */
  @ParameterizedTest
  @ValueSource(strings = {"set", "hmset"})
  void writesThatRedisKeepsRefusingFire(String command) {
    RedisServer redis = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT));
    GuardedCache<Long, Row> rows = fleet.rows(node(), builder -> builder);
    redis.call("ACL", "SETUSER", "default", "-" + command);

    rows.invalidate(1L);
    passUntil(10, () -> count(AlertKind.UNSENT_WRITES, true) == 1);
    redis.call("ACL", "SETUSER", "default", "+" + command);
    passUntil(10, () -> count(AlertKind.UNSENT_WRITES, false) == 1);

    assertThat(heard.get(0).finding()).contains("ACL needs +" + command);
  }

  @Test
  void aDeadShardBehindAProxyIsNoticed() {
    ShardingProxy proxy = fleet.using(ShardingProxy.start());
    fleet.on(() -> RedisSettings.of(proxy.uri()).timeout(Fleet.PATIENT));
    node();

    proxy.shards().get(0).kill();

    passUntil(2, () -> count(AlertKind.REDIS_DOWN, true) == 1);
  }

  @Test
  void aFullRedisStillLetsOneNodeSpeakForAll() {
    RedisServer redis = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT));
    List<Seawall> nodes = List.of(node(), node());

    redis.call("CONFIG", "SET", "maxmemory", "100kb");
    passUntil(5, () -> nodes.stream().allMatch(node -> fires(node, AlertKind.REDIS_MEMORY)));
    redis.call("CONFIG", "SET", "maxmemory", "1gb");
    passUntil(5, () -> count(AlertKind.REDIS_MEMORY, false) == 1);

    assertThat(heard).hasSize(2);
  }

  @Test
  void anOpenBreakerNamesItsSource() {
    GuardedCache<Long, Row> rows = fleet.rows(node(), builder -> builder.fallback(id -> null));
    fleet.database.failWith(new SQLTransientConnectionException());

    passUntil(
        1,
        () ->
            rows.getAll(Fleet.ids(1, 30)).isEmpty() && count(AlertKind.SOURCE_FAILING, true) == 1);

    assertThat(heard.get(0).subject()).isEqualTo("default");
  }

  @Test
  void aSuspendedFilterFires() {
    GuardedCache<Long, Row> rows =
        fleet.rows(
            node(), builder -> builder.sourceLag(Duration.ZERO).filter(100, () -> Stream.of(1L)));
    rows.ready().join();

    rows.get(2L);

    passUntil(1, () -> count(AlertKind.FILTER_IMPAIRED, true) == 1);
  }

  @Test
  void aBannedCallerIsNamedOnlyOnRequest() {
    for (boolean include : List.of(false, true)) {
      List<Alert> own = new CopyOnWriteArrayList<>();
      Seawall node =
          fleet
              .on(Deployment.NO_REDIS)
              .node(
                  builder ->
                      builder
                          .alerts(alerts -> alerts.listener(own::add).includeKeys(include))
                          .callers(
                              callers ->
                                  callers
                                      .identifyBy(() -> "mallory")
                                      .automaticBans(10, 0.5, Duration.ofMinutes(1))));
      fleet.rows(node, builder -> builder).getAll(Fleet.ids(-20, -1));

      passUntil(1, () -> !own.isEmpty());
      assertThat(own.get(0).kind()).isEqualTo(AlertKind.CALLER_BANNED);
      assertThat(own.get(0).message().contains("mallory")).isEqualTo(include);
    }
  }

  @Test
  void aFloodOfAbsentKeysOnAWarmCacheIsCalledPenetration() {
    Seawall node = node(alerts -> alerts.startUpGrace(Duration.ZERO));
    GuardedCache<Long, Row> rows = fleet.rows(node, builder -> builder.validKeys(id -> id > 0));
    for (int i = 0; i < 20; i++) {
      rows.getAll(Fleet.ids(1, 20));
    }
    fleet.skip(Fleet.WINDOW);
    eventually().until(() -> !node.monitor().fleet().hotKeys("rows").isEmpty());

    rows.getAll(Fleet.ids(-1_000, -1));
    fleet.skip(Fleet.WINDOW);

    eventually().until(() -> !heard.isEmpty());
    assertThat(heard.get(0).message())
        .contains("200 absent keys a second", "Likely storm: penetration");
  }

  @Test
  void aThresholdCanBeMovedAndAnAlertTurnedOff() {
    Seawall node =
        node(alerts -> alerts.threshold(AlertKind.REDIS_MEMORY, 1e-9).disable(AlertKind.BIG_VALUE));
    big(node).get("key");

    passUntil(
        1,
        () ->
            fires(node, AlertKind.REDIS_MEMORY) && node.monitor().node().uptime().toSeconds() > 2);

    assertThat(fires(node, AlertKind.BIG_VALUE)).isFalse();
    assertThatThrownBy(
            () -> Seawall.builder().alerts(alerts -> alerts.threshold(AlertKind.LOW_HIT_RATE, 80)))
        .hasMessage(
            "The threshold of LOW_HIT_RATE must be a share above 0 and at most 1, not 80.0");
  }

  private Seawall node() {
    return node(alerts -> alerts);
  }

  private Seawall node(UnaryOperator<AlertSettings> more) {
    return fleet.node(builder -> builder.alerts(alerts -> more.apply(alerts.listener(heard::add))));
  }

  private static GuardedCache<String, String> big(Seawall node) {
    return node.cache("big", String.class, String.class).build(key -> "x".repeat(600 * 1024));
  }

  private static boolean fires(Seawall node, AlertKind kind) {
    return node.monitor().node().alerts().stream().anyMatch(it -> it.kind() == kind && it.firing());
  }

  private long count(AlertKind kind, boolean firing) {
    return heard.stream().filter(alert -> alert.kind() == kind && alert.firing() == firing).count();
  }

  private void passUntil(int secondsAtATime, Callable<Boolean> condition) {
    fleet.passUntil(Duration.ofSeconds(secondsAtATime), condition);
  }
}
