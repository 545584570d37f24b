package io.seawall.filter;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.FilterStats.State;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Table;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The filter while Redis loses its parts, and nodes come, go and are cut off. */
class FilterSharingTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Table table = new Table(fleet);
  private final RedisServer redis = Deployment.standaloneServer();

  @BeforeEach
  void useRedis() {
    fleet.on(Deployment.STANDALONE);
  }

  @Test
  void aLateNodeLearnsFromTheLogWhatWasWrittenSinceThePublication() {
    Seawall first = fleet.node();
    GuardedCache<Long, Row> a = Table.filtering(table.cache(first, builder -> builder));
    awaitPublication();
    table.ids.add(5_001L);
    a.invalidate(5_001L);
    fleet.close(first);

    assertThat(table.hiddenFrom(table.readyCache())).isEmpty();
    assertThat(table.scans).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#filter:rows",
        "#filter-segment:0:rows",
        "#log",
        "#filter:rows #filter-segment:0:rows #log"
      })
  void keysThatVanishFromRedisHideNoRow(String names) {
    GuardedCache<Long, Row> a = table.readyCache();
    awaitPublication();
    for (String name : names.split(" ")) {
      assertThat(redis.call("DEL", fleet.namespace + ":" + name)).isEqualTo(1L);
    }
    table.ids.add(5_001L);
    a.invalidate(5_001L);

    GuardedCache<Long, Row> b = table.cache(fleet.node(), builder -> builder);
    assertThat(table.hiddenFrom(b)).isEmpty();
    assertThat(table.hiddenFrom(Table.filtering(b))).isEmpty();
    assertThat(table.hiddenFrom(Table.filtering(a))).isEmpty();
  }

  @Test
  void aDamagedSegmentIsPublishedAgainByANodeThatIsComplete() {
    table.readyCache();
    awaitPublication();
    redis.call("SETRANGE", fleet.namespace + ":#filter-segment:0:rows", 200, new byte[500]);

    assertThat(table.hiddenFrom(table.readyCache())).isEmpty();
    assertThat(table.scans).hasValue(1);
  }

  @Test
  void segmentsThatTheLogNoLongerCoversAreNotTrusted() {
    GuardedCache<Long, Row> a = table.readyCache();
    awaitPublication();
    table.ids.add(5_001L);
    a.invalidate(5_001L);
    fleet.awaitLog();
    a.invalidate(1L);
    fleet.awaitLog();
    redis.call("HDEL", fleet.namespace + ":#log", "0", "1");

    assertThat(table.hiddenFrom(table.readyCache())).isEmpty();
    assertThat(table.scans).hasValue(1);
  }

  @Test
  void anotherNodeTakesOverFromABuilderThatStoppedHalfWay() {
    FaultProxy link = fleet.using(FaultProxy.to(redis.port()));
    Gate scan = new Gate();
    table.halfWayThroughNextScan(scan::pass);
    table.cache(fleet.node(builder -> builder.redis(link.uri())), builder -> builder);
    scan.awaitArrival();
    GuardedCache<Long, Row> b = table.cache(fleet.node(), builder -> builder);
    assertThat(table.hiddenFrom(b)).isEmpty();

    link.cut();
    assertThat(table.hiddenFrom(Table.filtering(b))).isEmpty();
    scan.open();
  }

  @Test
  void aNodeThatIsCutOffSaysMaybeAndItsOwnInsertsReachTheOthersAfterwards() {
    FaultProxy link = fleet.using(FaultProxy.to(redis.port()));
    GuardedCache<Long, Row> a = table.readyCache();
    GuardedCache<Long, Row> b =
        Table.filtering(
            table.cache(fleet.node(builder -> builder.redis(link.uri())), builder -> builder));

    link.cut();
    table.ids.addAll(List.of(5_001L, 5_002L));
    a.invalidate(5_001L);
    b.invalidate(5_002L);
    Table.awaitState(b, State.OUT_OF_TOUCH);
    assertThat(table.rejects(b, 5_001)).isFalse();

    link.restore();
    fleet.awaitLog();
    assertThat(table.hiddenFrom(Table.filtering(a))).isEmpty();
    assertThat(table.hiddenFrom(Table.filtering(b))).isEmpty();
    assertThat(table.scans).hasValue(1);
  }

  @Test
  void anInsertThatAFailoverLostIsInEveryFilterAfterwards() {
    SentinelGroup group = fleet.using(SentinelGroup.start());
    fleet.on(() -> RedisSettings.of(group.uri()).timeout(Duration.ofSeconds(1)));
    GuardedCache<Long, Row> a = table.readyCache();
    GuardedCache<Long, Row> b = table.readyCache();

    group.holdReplication();
    table.ids.add(5_001L);
    a.invalidate(5_001L);
    fleet.awaitLog();
    group.killPrimary();
    GuardedCache<Long, Row> late = table.readyCache();

    for (GuardedCache<Long, Row> cache : List.of(a, b, late)) {
      eventually()
          .until(() -> table.rejectsAnyOfTenFrom(cache, 7_000) && !table.rejects(cache, 5_001));
    }
  }

  private void awaitPublication() {
    eventually()
        .until(
            () -> (Long) redis.call("HSTRLEN", fleet.namespace + ":#filter:rows", "manifest") > 0);
  }
}
