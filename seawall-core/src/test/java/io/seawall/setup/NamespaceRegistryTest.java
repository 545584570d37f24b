package io.seawall.setup;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Internals;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.internal.time.NodeClock;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NamespaceRegistryTest {
  private static final String KEY = "#seawall:registry:1";
  private static final Set<String> ROWS = Set.of("rows");

  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer redis = fleet.using(RedisServer.start());
  private final AtomicLong skipped = new AtomicLong();
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @Test
  void theRecordKeepsItsBytes() {
    Seawall node = node("my shop");
    register(node, Set.of("rows", "a b:é"));

    assertThat(redis.text("ZRANGE", KEY, 0, -1))
        .isEqualTo(node.monitor().node().id() + " my+shop a+b%3A%C3%A9 rows");
    assertThat((Long) redis.call("PTTL", KEY)).isPositive();
  }

  @Test
  void onlyANodeWithRedisAndADefaultNamespaceHasARegistry() {
    assertThat(start(Seawall.builder().defaultNamespace("shop")).namespaceRegistry()).isEmpty();
    assertThat(start(Seawall.builder().redis(redis.uri())).namespaceRegistry()).isEmpty();
    var chosen = Seawall.builder().redis(redis.uri()).namespace("shop").defaultNamespace("shop");
    assertThat(start(chosen).namespaceRegistry()).isEmpty();
  }

  @Test
  void aNodeThatIsKeptOutLeavesNoRecord() {
    register(node("shop"), Set.of("rows", "pages"));

    assertThat(register(node("admin"), Set.of("rows", "users"))).isEqualTo(Map.of("shop", ROWS));
    assertThat(redis.text("ZRANGE", KEY, 0, -1)).doesNotContain("admin");
  }

  @Test
  void aRecordLastsAsLongAsItIsRenewed() {
    register(node("shop"), ROWS);
    String end = end();
    skipped.addAndGet(40_000);
    eventually().until(() -> !end().equals(end));
    redis.call("ZADD", KEY, end, "7 crashed rows");
    skipped.addAndGet(40_000);

    assertThat(register(node("admin"), ROWS)).containsOnlyKeys("shop");
  }

  @Test
  void aLaterConflictIsToldOnceToEachSide() {
    register(node("shop"), ROWS);
    Set<String> caches = ConcurrentHashMap.newKeySet();
    assertThat(register(node("admin"), caches)).isEmpty();

    caches.add("rows");
    eventually().until(() -> warnings.contains("shop [rows]"));
    skipped.addAndGet(21_000);
    eventually().until(() -> warnings.contains("admin [rows]"));
    // The post with the second name begins after the one with the first has been dealt with.
    for (String name : List.of("users", "visits")) {
      caches.add(name);
      eventually().until(() -> redis.text("ZRANGE", KEY, 0, -1).contains(name));
    }

    assertThat(warnings).containsExactly("shop [rows]", "admin [rows]");
    assertThat(redis.call("ZCARD", KEY)).isEqualTo(2L);
  }

  @Test
  void aRecordListsABoundedNumberOfCaches() {
    register(
        node("shop"), IntStream.range(0, 5_000).mapToObj(i -> "c" + i).collect(Collectors.toSet()));

    assertThat(redis.text("ZRANGE", KEY, 0, -1).split(" ")).hasSize(202);
  }

  @Test
  void damagedRecordsAreSkipped() {
    register(node("shop"), Set.of("pages"));
    String end = end();
    for (String text :
        List.of(
            "", "7", "7 %zz rows", "7 a%0Ab rows", "7  rows", "7 " + "x".repeat(300) + " rows")) {
      redis.call("ZADD", KEY, end, text);
    }
    redis.call("ZADD", KEY, Long.parseLong(end) + 1_000_000, "7 eternal rows");

    assertThat(register(node("admin"), ROWS)).isEmpty();
    assertThat(warnings).isEmpty();
    assertThat(redis.text("ZRANGE", KEY, 0, -1)).contains("admin rows");
  }

  @Test
  void aKeyOfAnotherTypeIsOnlyReported() {
    redis.call("SET", KEY, "text");
    Seawall node = node("shop");

    assertThat(register(node, ROWS)).isEmpty();
    assertThat(node.status().redis()).isEqualTo(RedisState.UP);
    assertThat(node.status().lastRedisTrouble()).contains("WRONGTYPE");
  }

  @Test
  void aNodeThatStartsWithoutRedisHearsOfItsConflictLater() {
    register(node("shop"), ROWS);
    FaultProxy link = fleet.using(FaultProxy.to(redis.port()));
    link.cut();
    Seawall node = start(Seawall.builder().redis(link.uri()).defaultNamespace("admin"));

    assertThat(register(node, ROWS)).isEmpty();
    link.restore();
    eventually().until(() -> warnings.contains("shop [rows]"));
  }

  private Seawall node(String namespace) {
    RedisSettings settings = RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT);
    NodeClock clock = new NodeClock(skipped::get);
    // The fleet's own builder has chosen a namespace.
    return fleet.node(
        chosen ->
            Internals.withClock(Seawall.builder(), clock)
                .redis(settings)
                .defaultNamespace(namespace));
  }

  private Seawall start(SeawallBuilder builder) {
    return fleet.startNode(unused -> builder);
  }

  private Map<String, Set<String>> register(Seawall node, Set<String> caches) {
    return node.namespaceRegistry()
        .orElseThrow()
        .register(() -> Set.copyOf(caches), (other, names) -> warnings.add(other + " " + names));
  }

  /** When the first record ends. */
  private String end() {
    return redis.text("ZRANGE", KEY, 0, 0, "WITHSCORES").lines().toList().get(1);
  }
}
