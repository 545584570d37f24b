package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import io.seawall.GuardedCache;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** Where Seawall cannot read what an old manager did, it asks, or leaves the cache alone. */
class TakeOverTest {
  private static final ThreadLocal<String> TENANT = new InheritableThreadLocal<>();
  private static final AtomicInteger RUNS = new AtomicInteger();

  static class Rows {
    @Cacheable("rows")
    public String find(long id) {
      RUNS.incrementAndGet();
      return TENANT.get() + "/" + id;
    }
  }

  static class Pages {
    @Cacheable(cacheNames = "pages", key = "#number + ':' + #typo")
    public String render(int number) {
      return "page " + number;
    }
  }

  /** Has a cache object for each tenant, all with the same name. */
  static class Routing extends ConcurrentMapCacheManager {
    private final Map<String, Cache> byTenant = new ConcurrentHashMap<>();

    @Override
    public Cache getCache(String name) {
      return byTenant.computeIfAbsent(TENANT.get() + name, key -> new ConcurrentMapCache(name));
    }
  }

  static class Unknown implements CacheManager {
    private final CacheManager inner = new Routing();

    @Override
    public Cache getCache(String name) {
      return inner.getCache(name);
    }

    @Override
    public Collection<String> getCacheNames() {
      return List.of();
    }
  }

  static class Suffixing extends ConcurrentMapCacheManager {
    @Override
    public Cache getCache(String name) {
      return super.getCache(name + ":" + TENANT.get());
    }
  }

  static class Varying {
    @Bean
    CacheManager cacheManager() {
      CaffeineCacheManager manager = new CaffeineCacheManager();
      manager.setCaffeine(
          Caffeine.newBuilder()
              .expireAfter(Expiry.creating((key, value) -> Duration.ofSeconds(2))));
      return manager;
    }
  }

  static class NamedTenant {
    @Bean
    SeawallTenant tenant() {
      return TENANT::get;
    }
  }

  static class Filtered {
    @Bean
    SeawallCacheCustomizer<Long, String> defences() {
      return new SeawallCacheCustomizer<>(
          "rows", cache -> cache.filter(100, () -> Stream.of(1L)).warmUp(() -> Stream.of(1L)));
    }
  }

  @BeforeEach
  @AfterEach
  void reset() {
    TENANT.remove();
    RUNS.set(0);
  }

  @Test
  void aManagerOfAnUnknownClassIsRefusedUntilTenantAndLifetimeAreNamed() {
    assertThat(refusal(List.of(Unknown.class)))
        .contains("'rows'", Unknown.class.getName(), "SeawallTenant", "seawall.single-tenant");
    assertThat(refusal(List.of(Unknown.class, NamedTenant.class)))
        .contains("Set seawall.caches[rows].ttl");

    try (var app = start(List.of(Unknown.class, NamedTenant.class), "seawall.caches.rows.ttl=1m")) {
      assertKeepsTenantsApart(app);
      assertThat(Apps.cache(app, "rows").getNativeCache()).isInstanceOf(GuardedCache.class);
    }
  }

  @Test
  void oneRefusalNamesAllThatIsNeeded() {
    assertThat(refusal(List.of(Unknown.class, Pages.class)))
        .contains(
            "SeawallTenant", "seawall.caches[rows].ttl", "seawall.caches[pages].ttl", "#typo");
  }

  @Test
  void anApplicationWithoutTenantsCanSaySo() {
    try (var app =
        start(List.of(Unknown.class), "seawall.single-tenant=true", "seawall.defaults.ttl=1m")) {
      assertThat(Apps.guarded(app, "rows").name()).isEqualTo("rows");
    }
  }

  @Test
  void separationThatShowsOnlyAtACallLeavesTheCacheWithItsManager() {
    try (var app = start(List.of(Routing.class))) {
      assertThat(Apps.logOf(() -> assertKeepsTenantsApart(app)))
          .containsOnlyOnce("Cache 'rows' is not protected")
          .contains("SeawallTenant");
    }
  }

  @Test
  void aLifetimeThatCannotBeReadIsAskedFor() {
    assertThat(refusal(List.of(Varying.class))).contains("Set seawall.caches[rows].ttl");

    start(List.of(Varying.class), "seawall.caches.rows.ttl=2s").close();
  }

  @Test
  void aFilterAndAWarmUpWithoutATenantStayOutOfTenantsCaches() {
    try (var app = start(List.of(Suffixing.class, Filtered.class))) {
      assertThat(Apps.guarded(app, "rows").filterStats()).isNotNull();
      TENANT.set("red");

      assertThat(app.getBean(Rows.class).find(1)).isEqualTo("red/1");
      assertThat(Apps.guarded(app, "rows").filterStats()).isNull();
    }
  }

  private static void assertKeepsTenantsApart(ApplicationContext app) {
    for (String tenant : List.of("red", "blue", "red", "blue")) {
      TENANT.set(tenant);
      assertThat(app.getBean(Rows.class).find(1)).isEqualTo(tenant + "/1");
    }
    assertThat(RUNS).hasValue(2);
  }

  private static ConfigurableApplicationContext start(List<Class<?>> beans, String... properties) {
    return Apps.builder(Apps.fleet(properties))
        .properties("seawall.take-over=*")
        .sources(Apps.Small.class, Rows.class)
        .sources(beans.toArray(Class<?>[]::new))
        .run();
  }

  private static String refusal(List<Class<?>> beans) {
    return Apps.logOf(() -> assertThatThrownBy(() -> start(beans)));
  }
}
