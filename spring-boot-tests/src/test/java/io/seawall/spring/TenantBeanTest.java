package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.context.ContextRegistry;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One {@link SeawallTenant} bean separates the entries within each cache. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TenantBeanTest {
  static class Rows {
    @Cacheable("rows")
    @CacheTags("'all'")
    public String find(long id) {
      return Tenants.CURRENT.get();
    }

    @Cacheable("rows")
    @CacheTags("'all'")
    public Mono<String> findLater(long id) {
      return Mono.just(String.valueOf(Tenants.CURRENT.get()));
    }

    @Cacheable("countries")
    public String country(long id) {
      return Tenants.CURRENT.get();
    }

    @CacheEvict(cacheNames = "rows", allEntries = true)
    public CompletableFuture<Void> clear(CompletableFuture<Void> change) {
      return change;
    }

    @CacheEvict(cacheNames = "rows", key = "#id")
    public CompletableFuture<Void> evict(long id, CompletableFuture<Void> change) {
      return change;
    }

    @CacheEvictTags("'all'")
    public CompletableFuture<Void> evictTag(CompletableFuture<Void> change) {
      return change;
    }
  }

  static class OwnNode {
    @Bean
    Seawall seawall() {
      return Seawall.builder().build();
    }
  }

  private final ConfigurableApplicationContext app =
      Apps.builder(
              Apps.fleet(
                  "seawall.defaults.source-lag=0",
                  "seawall.caches.rows.ttl=3h",
                  "seawall.caches.countries.shared-by-tenants=true"))
          .sources(
              Apps.Small.class,
              Rows.class,
              Tenants.Named.class,
              SimpleMeterRegistry.class,
              Apps.autoConfiguration("Metrics"))
          .run();
  private final Rows rows = app.getBean(Rows.class);

  @AfterEach
  void leaveTenant() {
    Tenants.CURRENT.remove();
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void aThousandTenantsAddNoMetersThreadsOrCachesAndShareTheTtl() {
    MeterRegistry meters = app.getBean(MeterRegistry.class);
    as("first", () -> rows.find(1) + rows.country(7));
    List<Meter> metersOfOne = meters.getMeters();
    assertThat(metersOfOne).anyMatch(meter -> "rows".equals(meter.getId().getTag("cache")));
    Set<Thread> threadsOfOne = Thread.getAllStackTraces().keySet();

    for (int i = 0; i < 1_000; i++) {
      assertThat(as("t" + i, () -> rows.find(1))).isEqualTo("t" + i);
    }

    assertThat(meters.getMeters()).containsExactlyInAnyOrderElementsOf(metersOfOne);
    // The pools start their threads on demand, with or without tenants.
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !threadsOfOne.contains(thread))
        .hasSizeLessThan(16);
    assertThat(app.getBean(Seawall.class).monitor().caches())
        .map(GuardedCache::name)
        .containsExactlyInAnyOrder("rows", "countries");
    String key = app.getEnvironment().getProperty("seawall.namespace") + ":rows:@t999:1";
    Apps.until(() -> (Long) Apps.REDIS.call("TTL", key) > Duration.ofHours(2).toSeconds());
  }

  @Test
  void aCacheCanOptOut() {
    as("red", () -> rows.country(1));
    assertThat(as("blue", () -> rows.country(1))).isEqualTo("red");
  }

  @Test
  void aWriteThatEndsAsAnotherTenantReachesOnlyItsCallers() {
    List<Function<CompletableFuture<Void>, CompletableFuture<Void>>> writes =
        List.of(rows::clear, rows::evictTag, change -> rows.evict(2, change));
    for (var write : writes) {
      for (String tenant : List.of("red", "blue")) {
        Apps.until(() -> as(tenant, () -> rows.find(2)).equals(tenant) && isCached(tenant, 2));
      }
      var change = new CompletableFuture<Void>();
      CompletableFuture<Void> call = as("red", () -> write.apply(change));
      as("blue", () -> change.complete(null));
      call.join();

      assertThat(List.of("red", "blue"))
          .filteredOn(tenant -> isCached(tenant, 2))
          .containsExactly("blue");
    }
  }

  @Test
  void anEventLoopLoadsWithARegisteredTenantAndNeverWithoutIt() {
    Mono<String> unregistered =
        as("red", () -> rows.findLater(3)).subscribeOn(Schedulers.parallel());
    assertThatThrownBy(unregistered::block).hasMessageContaining("ContextRegistry");

    ContextRegistry.getInstance().registerThreadLocalAccessor("tenant", Tenants.CURRENT);
    try {
      assertThat(as("red", () -> rows.findLater(3)).subscribeOn(Schedulers.parallel()).block())
          .isEqualTo("red");
      Apps.until(() -> isCached("red", 3));
      assertThat(Apps.cache(app, "rows").get(3L)).isNull();
    } finally {
      ContextRegistry.getInstance().removeThreadLocalAccessor("tenant");
    }
  }

  @Test
  void aNodeThatWasBuiltWithoutTenantsGetsACacheForEach() {
    try (var own =
        Apps.builder()
            .sources(Apps.Small.class, Tenants.Rows.class, Tenants.Named.class, OwnNode.class)
            .run()) {
      Tenants.assertCachedApart(own);
    }
  }

  private boolean isCached(String tenant, long id) {
    return as(tenant, () -> Apps.cache(app, "rows").get(id)) != null;
  }

  private static <T> T as(String tenant, Supplier<T> call) {
    Tenants.CURRENT.set(tenant);
    try {
      return call.get();
    } finally {
      Tenants.CURRENT.remove();
    }
  }
}
