package io.seawall.storage;

import static io.seawall.testing.Fleet.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Way;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Equal keys meet and unequal keys never do. */
class CacheKeyTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final AtomicInteger loads = new AtomicInteger();
  private final RedisServer redis = Deployment.standaloneServer();

  /** A cache on a new node whose every load gives a new number. */
  private <K> GuardedCache<K, Integer> numbering(Class<K> keyType) {
    return numbering(fleet.node(), "keys", keyType);
  }

  private <K> GuardedCache<K, Integer> numbering(Seawall node, String name, Class<K> keyType) {
    return fleet.audited(
        node.cache(name, keyType, Integer.class).build(key -> loads.incrementAndGet()));
  }

  private List<String> namesInRedis() {
    String prefix = fleet.namespace + ":keys:";
    return redis
        .text("KEYS", prefix + "*")
        .lines()
        .map(it -> it.substring(prefix.length()))
        .toList();
  }

  record Shift(String team, String site, DayOfWeek day) {
    static final Shift SAMPLE = new Shift("红", "a,b", DayOfWeek.MONDAY);
  }

  /** Prints the cached number of the sample key, and invalidates it. */
  static final class Evictor {
    public static void main(String[] arguments) {
      try (Seawall node = ChildJvm.join(arguments[0], arguments[1])) {
        var cache = node.cache("keys", Shift.class, Integer.class).build(key -> -1);
        System.out.println(cache.get(Shift.SAMPLE));
        cache.invalidate(Shift.SAMPLE);
      }
    }
  }

  @Test
  void anotherJvmReadsAndInvalidatesTheSameKey() throws Exception {
    GuardedCache<Shift, Integer> here = numbering(Shift.class);
    here.get(Shift.SAMPLE);
    assertThat(namesInRedis())
        .containsExactly(
            "record:io.seawall.storage.CacheKeyTest$Shift(s:红,s:a%2Cb,enum:java.time.DayOfWeek.MONDAY)");
    List<String> elsewhere =
        List.of("-Dfile.encoding=ISO-8859-1", "-Duser.language=tr", "-Duser.timezone=Asia/Tokyo");

    try (ChildJvm child =
        new ChildJvm(ChildJvm.THIS_JAVA, elsewhere, Evictor.class, redis.uri(), fleet.namespace)) {
      assertThat(child.finish().lines()).contains("1");
    }
    fleet.awaitLog();

    assertThat(here.lookup(Shift.SAMPLE)).isEqualTo(new Lookup<>(2, Origin.SOURCE, false));
  }

  @Test
  void keysThatPrintAlikeStayApartInBothTiers() {
    List<Object> keys =
        List.of(
            "a,b",
            List.of("a", "b"),
            List.of("a,b"),
            Set.of("a", "b"),
            Arrays.asList("a", null),
            List.of("a", "null"),
            "1",
            1,
            1L,
            "MONDAY",
            DayOfWeek.MONDAY,
            "Aa",
            "BB",
            "");
    GuardedCache<Object, Integer> a = numbering(Object.class);

    Map<Object, Integer> loaded = a.getAll(keys);

    assertThat(loaded.values()).hasSameSizeAs(keys).doesNotHaveDuplicates();
    assertThat(a.getAll(keys)).isEqualTo(loaded);
    assertThat(numbering(Object.class).getAll(keys)).isEqualTo(loaded);
  }

  @Test
  void equalKeysMeetWhateverTheirClassOrOrder() {
    GuardedCache<Object, Integer> a = numbering(Object.class);
    GuardedCache<Object, Integer> b = numbering(Object.class);
    a.get(new LinkedHashSet<>(List.of("x", "y")));
    a.get(List.of(1, 2));

    for (GuardedCache<Object, Integer> node : List.of(a, b)) {
      assertThat(node.get(new LinkedHashSet<>(List.of("y", "x")))).isEqualTo(1);
      assertThat(node.get(new ArrayList<>(List.of(1, 2)))).isEqualTo(2);
    }
  }

  @Test
  void anEntryIsStoredUnderTheKeyAsItWasOnEntry() {
    GuardedCache<Object, Integer> a = numbering(Object.class);
    List<String> key = new ArrayList<>(List.of("a"));

    a.get(key, same -> key.add("b") ? 7 : 0);

    assertThat(a.lookup(List.of("a"))).isEqualTo(new Lookup<>(7, Origin.LOCAL, false));
    assertThat(numbering(Object.class).get(List.of("a"))).isEqualTo(7);
    assertThat(a.get(key)).isEqualTo(1);
  }

  @Test
  void aKeyWithoutAStableFormStaysOnItsNode() {
    GuardedCache<Object, Integer> a = numbering(Object.class);
    Object key = new Object();

    assertThat(List.of(a.get(key), a.get(key), a.get(new Object()))).containsExactly(1, 1, 2);
    a.invalidate(key);
    assertThat(a.get(key)).isEqualTo(3);
    assertThat(namesInRedis()).isEmpty();
    assertThatNullPointerException().isThrownBy(() -> a.get(null));
  }

  @Test
  void aWriteReachesEqualKeysThatOnlyEqualsCanFind() {
    GuardedCache<Object, Integer> a = numbering(Object.class);
    GuardedCache<Object, Integer> b = numbering(Object.class);
    // Its content is closed, and it has an equals method.
    a.get(new java.text.DecimalFormat("0.0"));

    b.invalidate(new java.text.DecimalFormat("0.0"));
    fleet.awaitLog();

    assertThat(a.get(new java.text.DecimalFormat("0.0"))).isEqualTo(2);
  }

  @Test
  void oneBadKeyDoesNotLeaveTheOthersStale() {
    GuardedCache<Object, Integer> a = numbering(Object.class);
    a.get("good");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> a.invalidateAll(List.of("k".repeat(1 << 17), "good")));
    assertThat(a.get("good")).isEqualTo(2);
  }

  @Test
  void longKeysAreStoredByDigestAndHugeOnesRefused() {
    GuardedCache<String, Integer> a = numbering(String.class);
    List<String> keys = List.of("k".repeat(300) + 1, "k".repeat(300) + 2, "k".repeat(64 << 10));

    assertThat(a.getAll(keys).values()).containsExactly(1, 2, 3);
    assertThat(numbering(String.class).getAll(keys).values()).containsExactly(1, 2, 3);
    assertThat(namesInRedis()).hasSize(3).allMatch(name -> name.matches("#[0-9a-f]{64}"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> a.get("k".repeat((64 << 10) + 1)))
        .withMessageContaining("64 KiB");
  }

  @Test
  void cachesAndNamespacesWithRelatedNamesNeverTouch() {
    Seawall node = fleet.node();
    Seawall neighbour = fleet.node(builder -> builder.namespace(fleet.namespace + ":user"));
    GuardedCache<String, Integer> user = numbering(node, "user", String.class);
    GuardedCache<String, Integer> users = numbering(node, "user*", String.class);
    GuardedCache<String, Integer> nested = numbering(node, "user:a", String.class);
    GuardedCache<String, Integer> next = numbering(neighbour, "a", String.class);
    assertThat(List.of(user.get("a:b"), users.get("a:b"), nested.get("b"), next.get("b")))
        .containsExactly(1, 2, 3, 4);

    users.clear();
    fleet.skip(ofMinutes(2));

    assertThat(List.of(user.get("a:b"), users.get("a:b"), nested.get("b"), next.get("b")))
        .containsExactly(1, 5, 3, 4);
  }

  @Test
  void aKeyThatIsNotValidReachesNeitherRedisNorTheSource() {
    RedisServer server = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
    GuardedCache<Long, Row> rows = fleet.rows(cache -> cache.validKeys(id -> id > 0));
    server.call("CONFIG", "RESETSTAT");

    assertThat(rows.lookup(-1L)).isEqualTo(new Lookup<>(null, Origin.REJECTED, false));
    assertThat(server.commandCounts()).doesNotContainKey("mget");
    assertThat(rows.stats()).returns(1L, CacheStats::invalidKeys).returns(0L, CacheStats::loads);
  }

  private final ThreadLocal<String> tenant = new ThreadLocal<>();

  private GuardedCache<Object, String> perTenant(boolean backgroundRefresh) {
    return fleet.audited(
        fleet
            .node()
            .cache("keys", Object.class, String.class)
            .jitter(0)
            .backgroundRefresh(backgroundRefresh)
            .keyEncoder(
                key -> (tenant.get() + Arrays.deepToString(new Object[] {key})).getBytes(UTF_8))
            .build(key -> tenant.get() + loads.incrementAndGet()));
  }

  static Stream<Arguments> tenantsIds() {
    return Stream.of(Arguments.of("7"), Arguments.of(7L), Arguments.of((Object) new byte[] {7}));
  }

  @ParameterizedTest
  @MethodSource("tenantsIds")
  void theTenantIsPartOfTheKeyInEveryLayer(Object id) {
    GuardedCache<Object, String> a = perTenant(false);
    GuardedCache<Object, String> b = perTenant(false);
    tenant.set("red");
    assertThat(List.of(a.get(id), b.get(id))).containsOnly("red1");
    tenant.set("blue");
    assertThat(List.of(b.get(id), a.get(id))).containsOnly("blue2");

    a.invalidate(id);
    fleet.awaitLog();

    assertThat(b.get(id)).isEqualTo("blue3");
    tenant.set("red");
    assertThat(b.lookup(id)).isEqualTo(new Lookup<>("red1", Origin.LOCAL, false));
  }

  @Test
  void aRefreshRunsOnItsCallersThread() {
    GuardedCache<Object, String> a = perTenant(false);
    tenant.set("red");
    a.get(7);
    fleet.skip(ofMinutes(25));

    assertThat(a.get(7)).isEqualTo("red2");
  }

  @Test
  void anotherThreadNeverLoadsForTheWrongTenant() {
    GuardedCache<Object, String> a = perTenant(true);
    tenant.set("red");
    assertThatIllegalStateException()
        .isThrownBy(() -> Way.ASYNC.read(a, 7))
        .withMessageContaining("depend on their caller's thread");
    a.get(7);
    fleet.skip(ofMinutes(25));

    assertThat(eventually().until(() -> a.get(7), value -> !value.equals("red1")))
        .isEqualTo("red2");
  }
}
