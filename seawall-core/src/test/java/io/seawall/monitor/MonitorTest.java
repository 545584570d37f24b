package io.seawall.monitor;

import static io.seawall.testing.Fleet.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.TypeRef;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What an operator sees of the fleet, and does to it, from any node. */
class MonitorTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  record Sku(long id, String colour) {}

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NO_REDIS")
  void anyNodeShowsTheCountsAndHotKeysOfAll(Deployment deployment) {
    Seawall one = fleet.on(deployment).frozen().node(builder -> builder.nodeName("one"));
    Seawall two = fleet.node(builder -> builder.nodeName("two"));
    GuardedCache<Long, Row> here = fleet.rows(one, builder -> builder);
    GuardedCache<Long, Row> there = fleet.rows(two, builder -> builder);
    read(here, 1L, 40);
    read(here, 3L, 30);
    read(there, 2L, 50);
    read(there, 3L, 30);

    FleetReport report = reportOnceHot(one, "rows", 3);

    assertThat(report.hotKeys("rows")).extracting(HotKey::key).containsExactly("3", "2", "1");
    assertThat(report.nodes()).extracting(NodeReport::name).containsExactly("one", "two");
    assertThat(report.nodes().get(1).caches().get(0).stats()).isEqualTo(there.stats());
    // That service lets no script ask for INFO.
    if (deployment != Deployment.LIKE_ENTERPRISE) {
      assertThat(one.status().redisMemoryUsed())
          .isBetween(100_000L, one.status().redisMemoryLimit());
    }
    assertThat(one.status().redisLatency()).isPositive();
    assertThat(report.alerts()).isEmpty();

    fleet.close(two);
    eventually().until(() -> one.monitor().fleet().nodes().size() == 1);
  }

  @Test
  void withoutRedisTheNodeIsTheFleet() {
    Seawall node = fleet.frozen().node();
    read(fleet.rows(node, builder -> builder), 7L, 50);
    fleet.skip(Fleet.WINDOW);

    eventually().until(() -> !node.monitor().fleet().hotKeys("rows").isEmpty());
    HotKey hot = node.monitor().fleet().hotKeys("rows").get(0);
    assertThat(hot.key()).isEqualTo("7");
    assertThat(hot.readsPerSecond()).isBetween(9.9, 10.1);
  }

  @Test
  void theLargestValuesAreListedWhoeverStoredOrFetchedThem() {
    Seawall one = fleet.on(Deployment.STANDALONE).node();
    Seawall two = fleet.node();
    texts(one).getAll(LongStream.rangeClosed(1, 30).boxed().toList());
    texts(two).get(30L);

    assertThat(one.monitor().node().caches().get(0).largeValues())
        .extracting(LargeValue::key)
        .containsExactly("30", "29", "28", "27", "26", "25", "24", "23", "22", "21");
    assertThat(two.monitor().node().caches().get(0).largeValues().get(0).bytes())
        .isBetween(30_000, 30_050);
  }

  @Test
  void aNewNodeWarmsItselfFromTheFleetsHotKeys() {
    fleet.on(Deployment.STANDALONE).frozen();
    checkWarmUp("longs", TypeRef.of(Long.class), 7L, builder -> builder);
    checkWarmUp("texts", TypeRef.of(String.class), "s:a b+(c)%", builder -> builder);
    checkWarmUp("records", TypeRef.of(Sku.class), new Sku(1, "red"), builder -> builder);
    checkWarmUp("any", TypeRef.of(Object.class), "a b+(c)%", builder -> builder);
    checkWarmUp("lists", TypeRef.of(Object.class), List.of(1L, "ü"), builder -> builder);
    checkWarmUp(
        "tenants",
        TypeRef.of(Long.class),
        7L,
        builder -> builder.keyEncoder(key -> ("acme/" + key).getBytes(UTF_8)));
  }

  @Test
  void lookShowsTheNearestEntryAndLoadsNothing() {
    Seawall one = fleet.on(Deployment.STANDALONE).frozen().node();
    Seawall two = fleet.node();
    fleet.rows(one, builder -> builder).get(1L);
    fleet.rows(two, builder -> builder);
    fleet.skip(Duration.ofSeconds(20));

    KeyReport here = one.monitor().look("rows", "1");
    assertThat(here.redisKey()).isEqualTo(fleet.redisKey(1));
    assertThat(here.held().origin()).isEqualTo(Origin.LOCAL);
    assertThat(here.held().age()).isBetween(Duration.ofSeconds(19), Duration.ofSeconds(21));
    assertThat(two.monitor().look("rows", "1").held())
        .extracting(KeyReport.Held::origin, KeyReport.Held::value)
        .containsExactly(Origin.REDIS, new Row(1, 1));
    assertThat(two.monitor().look("rows", "2").held()).isNull();
    assertThat(fleet.database.queries()).isEqualTo(1);
  }

  @Test
  void aKeyOfAnyTypeIsInvalidatedEverywhereByItsText() {
    Seawall one = fleet.on(Deployment.STANDALONE).node();
    Seawall two = fleet.node();
    one.cache("any", Object.class, String.class).build(key -> "unused");
    GuardedCache<Object, String> there =
        two.cache("any", Object.class, String.class).build(key -> "value");
    Map<String, Object> keys =
        Map.of(
            "42",
            42L,
            "i:42",
            42,
            "43",
            43,
            "44",
            "44",
            "s:user:42",
            "user:42",
            "s:a%2Cb+",
            "a,b+",
            "list(1,s:x)",
            List.of(1L, "x"),
            "record:" + Sku.class.getName() + "(1,s:red)",
            new Sku(1, "red"));

    keys.forEach(
        (text, key) -> {
          there.get(key);
          one.monitor().invalidate("any", text);
          fleet.awaitLog();
          assertThat(there.peek(key)).as(text).isNull();
        });
  }

  @ParameterizedTest
  @CsvSource({
    "nothing, 1, no cache named 'nothing'",
    "rows, abc, of type java.lang.Long",
    "any, alice, such as 42",
    "any, user:42, such as 42",
    "any, 'list(1, s:red)', such as 42",
    "any, 'list(1,red)', such as 42",
    "any, custom:1, such as 42",
    "any, i:x, such as 42",
    "any, '', such as 42"
  })
  void textThatNamesNoKeyIsRefused(String cache, String key, String why) {
    Seawall node = fleet.node();
    fleet.rows(node, builder -> builder);
    node.cache("any", Object.class, String.class).build(any -> "value");

    assertThatThrownBy(() -> node.monitor().invalidate(cache, key))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(why)
        .hasNoCause();
  }

  @Test
  void aBypassSendsEveryNodeToTheSourceUntilItEnds() {
    Seawall one = fleet.on(Deployment.STANDALONE).frozen().node();
    GuardedCache<Long, Row> here = fleet.rows(one, builder -> builder);
    GuardedCache<Long, Row> there = fleet.rows();
    here.get(1L);
    there.get(1L);
    Row unannounced = fleet.database.update(1);

    one.monitor().bypass("rows", Duration.ofMinutes(10));
    assertThat(here.lookup(1L)).isEqualTo(new Lookup<>(unannounced, Origin.SOURCE, false));
    secondsPassUntil(() -> unannounced.equals(there.get(1L)));
    assertThat(there.lookup(2L).origin()).isEqualTo(Origin.SOURCE);
    assertThat(there.lookup(2L).origin()).isEqualTo(Origin.SOURCE);

    one.monitor().bypass("rows", Duration.ZERO);
    assertThat(here.lookup(1L).origin()).isEqualTo(Origin.LOCAL);
    secondsPassUntil(() -> there.lookup(2L).origin() != Origin.SOURCE);
  }

  @Test
  void aBypassKeepsToTheSourcesLimitAndEndsByItself() throws Exception {
    Seawall node = fleet.frozen().nodeWithPermits(2);
    GuardedCache<Long, Row> rows = fleet.rows(node, builder -> builder);
    node.monitor().bypass("rows", Duration.ofMinutes(1));
    Gate gate = fleet.database.pauseAll();

    List<Future<Row>> callers = fleet.start(6, () -> rows.get(1L));
    fleet.awaitWaiters(4);
    gate.open();

    assertThat(Fleet.results(callers)).containsOnly(new Row(1, 1));
    assertThat(fleet.database.peak()).isLessThanOrEqualTo(2);
    fleet.skip(Duration.ofMinutes(1));
    secondsPassUntil(() -> rows.lookup(1L).origin() == Origin.LOCAL);
  }

  @Test
  void aBypassOutlastsARestartOfRedis() {
    RedisServer redis = fleet.using(RedisServer.start());
    Seawall node =
        fleet.on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT)).frozen().node();
    fleet.rows(node, builder -> builder);
    node.monitor().bypass("rows", Duration.ofHours(1));

    redis.restart();

    String orders = fleet.namespace + ":#monitor:1:orders";
    secondsPassUntil(() -> redis.call("ZSCORE", orders, "bypass:rows") != null);
    assertThat(node.monitor().node().caches().get(0).bypass()).isPositive();
  }

  @Test
  void aListenerHearsOnceOfEarlierAndLaterCaches() {
    Seawall node = fleet.node();
    List<String> names = new ArrayList<>();
    fleet.rows(node, builder -> builder);
    node.monitor().onEachCache(cache -> names.add(cache.name()));
    texts(node);

    assertThat(names).containsExactly("rows", "texts");
  }

  @Test
  void aNodeThatOnlyWritesIsNoPartOfTheFleet() {
    Seawall reader = fleet.on(Deployment.STANDALONE).node();
    GuardedCache<Long, Row> rows = fleet.rows(reader, builder -> builder);
    GuardedCache<Long, Row> announcer =
        fleet.rows(fleet.node(SeawallBuilder::writesOnly), builder -> builder);
    rows.get(1L);
    Row updated = fleet.database.update(1);

    announcer.invalidate(1L);
    fleet.awaitLog();

    assertThat(rows.get(1L)).isEqualTo(updated);
    assertThat(Deployment.standaloneServer().call("ZCARD", fleet.namespace + ":#nodes"))
        .isEqualTo(1L);
    assertThatThrownBy(() -> announcer.get(1L)).hasMessageContaining("writesOnly");
  }

  private <K> void checkWarmUp(
      String name, TypeRef<K> type, K key, UnaryOperator<CacheBuilder<K, String>> settings) {
    Seawall old = fleet.node();
    read(
        settings.apply(old.cache(name, type, TypeRef.of(String.class))).build(any -> "value"),
        key,
        20);
    Seawall fresh = fleet.node();
    reportOnceHot(fresh, name, 1);

    GuardedCache<K, String> warmed =
        settings
            .apply(fresh.cache(name, type, TypeRef.of(String.class)))
            .warmUpHotKeys()
            .build(any -> "loaded");
    warmed.ready().join();

    assertThat(warmed.lookup(key)).as(name).isEqualTo(new Lookup<>("value", Origin.LOCAL, false));
    fleet.close(old);
    fleet.close(fresh);
  }

  private FleetReport reportOnceHot(Seawall node, String cache, int keys) {
    fleet.skip(Duration.ofSeconds(10));
    secondsPassUntil(() -> node.monitor().fleet().hotKeys(cache).size() == keys);
    return node.monitor().fleet();
  }

  private void secondsPassUntil(Callable<Boolean> condition) {
    fleet.passUntil(Duration.ofSeconds(1), condition);
  }

  private static GuardedCache<Long, String> texts(Seawall node) {
    return node.cache("texts", Long.class, String.class)
        .build(id -> "x".repeat(1_000 * id.intValue()));
  }

  private static <K> void read(GuardedCache<K, ?> cache, K key, int times) {
    for (int i = 0; i < times; i++) {
      cache.get(key);
    }
  }
}
