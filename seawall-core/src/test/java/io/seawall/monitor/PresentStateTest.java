package io.seawall.monitor;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Outages;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Reports say what is true now, and keep it apart from what was. */
class PresentStateTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @RegisterExtension final Fleet fleet = new Fleet().frozen();

  @Test
  void aLoadThatHangsHasAnAgeAndNoPartInTheMean() throws Exception {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, builder -> builder);
    Gate query = fleet.database.pauseNext();
    Future<Row> read = fleet.start(() -> rows.get(1L));
    query.awaitArrival();

    fleet.skipAndTick(Duration.ofSeconds(8));
    assertThat(activity(node).longestLoad().toMillis()).isBetween(7_900L, 8_100L);
    assertThat(activity(node).endedLoads()).isZero();

    query.open();
    read.get();
    assertThat(activity(node).longestLoad()).isZero();
    assertThat(activity(node).endedLoads()).isOne();
  }

  @Test
  void anAlertSaysWhetherItsConditionStillHolds() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, builder -> builder.fallback(id -> null));
    fleet.database.failWith(new SQLTransientConnectionException());
    Fleet.ids(1, 30).forEach(rows::get);
    fleet.passUntil(SECOND, () -> !alerts(node).isEmpty());
    assertThat(alerts(node).get(0).quietFor()).isZero();

    fleet.database.failWith(null);
    fleet.passUntil(SECOND, () -> rows.get(1L) != null && !alerts(node).get(0).quietFor().isZero());

    assertThat(alerts(node).get(0).firing()).isTrue();
  }

  @Test
  void theLatestHotKeysAreOfOneWindowAndTheMostMissedKeyIsNamed() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, builder -> builder);
    for (int i = 0; i < 20; i++) {
      List.of(1L, 1L, 2L).forEach(rows::get);
      rows.invalidate(2L);
    }
    fleet.skip(Fleet.WINDOW);
    eventually().until(() -> activity(node).mostMissed() != null);
    assertThat(activity(node).hotKeys()).extracting(HotKey::key).containsExactly("1", "2");
    assertThat(activity(node).mostMissed().key()).isEqualTo("2");

    fleet.skip(Fleet.WINDOW);
    eventually().until(() -> activity(node).hotKeys().isEmpty());
    assertThat(node.monitor().fleet().hotKeys("rows")).as("of the last minute").hasSize(2);
  }

  @Test
  void aClearRaisesNoAlertUnlessItsFilterIsNeverRebuilt() {
    Seawall node = fleet.node();
    AtomicBoolean scansFail = new AtomicBoolean();
    GuardedCache<Long, Row> rows =
        fleet.rows(
            node,
            builder ->
                builder
                    .sourceLag(Duration.ZERO)
                    .filter(100, () -> Stream.of(1L).map(id -> id / (scansFail.get() ? 0 : 1))));
    fleet.passUntil(SECOND, rows.ready()::isDone);
    scansFail.set(true);

    rows.clear();
    assertThat(rows.filterStats().state()).isEqualTo(FilterStats.State.SUSPENDED);
    fleet.passUntil(Duration.ofSeconds(60), () -> !alerts(node).isEmpty());

    assertThat(activity(node).sinceClear())
        .as("%s", alerts(node))
        .isGreaterThan(Duration.ofSeconds(299));
    assertThat(alerts(node)).extracting(Alert::kind).containsExactly(AlertKind.FILTER_IMPAIRED);
    assertThat(alerts(node).get(0).age()).isLessThan(Duration.ofMinutes(2));
  }

  @Test
  void aNodeThatFallsSilentIsLeftOutAndListedAsLostButOneThatClosesIsNot() {
    Seawall watcher = fleet.on(Deployment.STANDALONE).node();
    Seawall closing = fleet.node();
    FaultProxy link = fleet.throughProxy();
    Seawall doomed = fleet.node(builder -> builder.nodeName("shop 2"));
    doomed.cache("big", Long.class, String.class).build(id -> "x".repeat(600_000)).get(1L);
    fleet.passUntil(
        SECOND, () -> watcher.monitor().fleet().nodes().size() == 3 && !alerts(watcher).isEmpty());

    fleet.close(closing);
    link.cut();
    fleet.passUntil(Duration.ofSeconds(3), () -> alerts(watcher).isEmpty());
    assertThat(watcher.monitor().fleet().largeValues("big")).isEmpty();

    fleet.passUntil(Duration.ofSeconds(9), () -> watcher.monitor().fleet().nodes().size() == 1);
    assertThat(watcher.monitor().fleet().lost())
        .extracting(LostNode::name)
        .containsExactly("shop 2");

    link.restore();
    fleet.passUntil(SECOND, () -> watcher.monitor().fleet().lost().isEmpty());
  }

  @Test
  void lookSaysWhenRedisCouldNotBeAsked() {
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node();
    fleet.rows(node, builder -> builder);
    assertThat(node.monitor().look("rows", "1").redisUnreachable()).isFalse();

    link.cut();
    Outages.await(RedisState.DOWN, node);

    assertThat(node.monitor().look("rows", "1").redisUnreachable()).isTrue();
  }

  private static List<Alert> alerts(Seawall node) {
    return node.monitor().fleet().alerts();
  }

  private static CacheActivity activity(Seawall node) {
    return node.monitor().node().caches().get(0).activity();
  }
}
