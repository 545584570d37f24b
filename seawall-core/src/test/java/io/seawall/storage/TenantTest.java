package io.seawall.storage;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.TenantSettings;
import io.seawall.Transactions.Transaction;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.ManualTransaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(names = {"NO_REDIS", "STANDALONE"})
class TenantTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final ThreadLocal<String> tenant = new ThreadLocal<>();
  private final AtomicInteger loads = new AtomicInteger();

  @Parameter Deployment deployment;

  private Seawall node(Consumer<TenantSettings> settings) {
    return fleet.on(deployment).node(node -> node.tenant(tenant::get, settings));
  }

  private CacheBuilder<Long, String> builder(Seawall node, String name) {
    return node.cache(name, Long.class, String.class).jitter(0).tags((id, value) -> List.of("all"));
  }

  private String load(long id) {
    loads.incrementAndGet();
    return tenant.get() + id;
  }

  private <T> T as(String name, Supplier<T> work) {
    String before = tenant.get();
    tenant.set(name);
    try {
      return work.get();
    } finally {
      tenant.set(before);
    }
  }

  private void runAs(String name, Runnable task) {
    as(
        name,
        () -> {
          task.run();
          return null;
        });
  }

  @ParameterizedTest
  @CsvSource({
    "invalidate, a.first",
    "clear, a.first",
    "tag, a.first a.second shared",
    "clearTenant, b.first b.second",
    "clearAllTenants, a.first a.second b.first b.second",
    "clearWithoutTenant, a.first b.first null.first"
  })
  void aWriteReachesOnlyWhatItShould(String write, String dropped) {
    Seawall node = node(settings -> {});
    List<GuardedCache<Long, String>> caches =
        Stream.of("first", "second").map(name -> builder(node, name).build(this::load)).toList();
    GuardedCache<Long, String> shared =
        builder(node, "shared").sharedByTenants().build(id -> "same");
    List<String> tenants = Arrays.asList("a", "b", null);
    fleet.skip(Duration.ofSeconds(1));
    tenants.forEach(
        name ->
            caches.forEach(cache -> assertThat(as(name, () -> cache.get(1L))).isEqualTo(name + 1)));
    as("b", () -> shared.get(1L));

    as(
        "a",
        () ->
            switch (write) {
              case "invalidate" -> caches.get(0).invalidate(1L);
              case "clear" -> caches.get(0).clear();
              case "tag" -> node.invalidateTag("all");
              case "clearTenant" -> node.clearTenant("b");
              case "clearAllTenants" -> node.clearAllTenants();
              default -> as(null, caches.get(0)::clear);
            });

    List<String> missing = new ArrayList<>();
    tenants.forEach(
        name ->
            caches.stream()
                .filter(cache -> as(name, () -> cache.peek(1L)) == null)
                .forEach(cache -> missing.add(name + "." + cache.name())));
    if (shared.peek(1L) == null) {
      missing.add("shared");
    }
    assertThat(String.join(" ", missing)).isEqualTo(dropped);
  }

  @Test
  void aPutRightAfterAClearLasts() {
    var cache =
        (IntegratedCache<Long, String>) builder(node(settings -> {}), "codes").build(this::load);
    tenant.set("a");
    for (int i = 0; i < 20; i++) {
      cache.clear();
      assertThat(cache.peek(1L)).isNull();
      cache.putLasting(1L, "code", () -> Duration.ZERO);
      assertThat(cache.get(1L)).isEqualTo("code");
    }
  }

  @Test
  void aClearInATransactionEndsItsEarlierPutsAndNotItsLaterOnes() {
    AtomicReference<Transaction> current = new AtomicReference<>();
    Seawall node =
        fleet.on(deployment).node(it -> it.tenant(tenant::get).transactions(current::get));
    var cache = (IntegratedCache<Long, String>) builder(node, "codes").build(this::load);
    fleet.skip(Duration.ofSeconds(1));
    tenant.set("a");
    var transaction = new ManualTransaction(Duration.ofMillis(100));
    current.set(transaction);

    cache.putLasting(1L, "early", () -> Duration.ZERO);
    cache.clear();
    cache.putLasting(2L, "late", () -> Duration.ZERO);

    assertThat(cache.getAll(List.of(1L, 2L)).values()).containsExactly("a1", "late");
    current.set(null);
    transaction.complete(true);
    assertThat(cache.getAll(List.of(1L, 2L)).values()).containsExactly("a1", "late");
  }

  @Test
  void anAsynchronousLoadAndARefreshHaveTheirTenant() {
    for (Consumer<TenantSettings> settings :
        List.<Consumer<TenantSettings>>of(it -> {}, it -> it.runAs(this::runAs))) {
      GuardedCache<Long, String> cache =
          builder(node(settings), "c" + loads)
              .ttl(Duration.ofSeconds(100))
              .backgroundRefresh()
              .build(this::load);
      fleet.skip(Duration.ofSeconds(1));
      assertThat(as("a", () -> cache.getAsync(1L)).join()).isEqualTo("a1");
      int before = loads.get();
      fleet.skip(Duration.ofSeconds(90));

      eventually()
          .until(
              () -> {
                fleet.skip(Duration.ofMillis(20));
                return as("a", () -> cache.get(1L)).equals("a1") && loads.get() > before;
              });
      assertThat(cache.stats().refreshes()).isPositive();
    }
  }

  @Test
  void aFilterAndAWarmUpCoverEachTenant() {
    Supplier<Stream<Long>> keys = () -> Stream.of(tenant.get().equals("a") ? 1L : 2L);
    GuardedCache<Long, String> cache =
        builder(node(it -> it.runAs(this::runAs).all(() -> List.of("a", "b"))), "rows")
            .filter(1_000, keys)
            .warmUp(keys)
            .build(id -> keys.get().anyMatch(id::equals) ? load(id) : null);
    cache.ready().join();
    assertThat(loads).hasValue(2);

    tenant.set("b");
    assertThat(cache.getAll(Fleet.ids(-100, 2))).isEqualTo(Map.of(2L, "b2"));
    assertThat(cache.filterStats().rejections()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"clear", "clearTenant", "clearAllTenants", "newTenant"})
  void aFilterHidesNoRowsThatCameWithAClearOrANewTenant(String event) {
    Seawall node = node(it -> it.runAs(this::runAs).all(() -> List.of("a")));
    GuardedCache<Long, String> cache =
        builder(node, "rows").filter(1_000, Stream::empty).build(this::load);
    cache.ready().join();
    tenant.set("a");

    switch (event) {
      case "clear" -> cache.clear();
      case "clearTenant" -> node.clearTenant("a");
      case "clearAllTenants" -> node.clearAllTenants();
      default -> tenant.set("b");
    }

    assertThat(cache.getAll(Fleet.ids(1, 100))).hasSize(100);
  }

  @Test
  void aFilterThatHasNotSeenATenantHidesNothingFromIt() {
    GuardedCache<Long, String> cache =
        builder(node(it -> {}), "rows").filter(1_000, Stream::empty).build(this::load);
    cache.ready().join();

    assertThat(as("a", () -> cache.getAll(Fleet.ids(1, 100)))).hasSize(100);
  }

  @Test
  void mergedLoadsKeepTenantsApart() throws Exception {
    Gate gate = new Gate();
    GuardedCache<Long, String> cache =
        builder(node(it -> {}), "rows")
            .mergeLoads()
            .build(
                ids -> {
                  gate.pass();
                  return ids.stream().collect(Collectors.toMap(id -> id, this::load));
                },
                100);
    List<Future<String>> reads =
        LongStream.range(0, 12)
            .mapToObj(id -> fleet.start(() -> as("t" + id % 3 + ":", () -> cache.get(id))))
            .toList();
    eventually().until(() -> cache.stats().flights() == 12);
    gate.open();

    assertThat(Fleet.results(reads))
        .isEqualTo(LongStream.range(0, 12).mapToObj(id -> "t" + id % 3 + ":" + id).toList());
  }
}
