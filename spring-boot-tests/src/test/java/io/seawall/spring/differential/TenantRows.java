package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Whatever the application's managers kept apart stays apart when Seawall takes them over. */
final class TenantRows {
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

  /** Counts how often it is asked outside a request. */
  static class Tenants {
    final AtomicInteger askedWithoutTenant = new AtomicInteger();

    String current() {
      if (TENANT.get() == null) {
        askedWithoutTenant.incrementAndGet();
      }
      return TENANT.get();
    }
  }

  static class RedisByName extends RedisCacheManager {
    private final Tenants tenants;

    RedisByName(RedisConnectionFactory connections, Tenants tenants) {
      super(BootLine.immediateWriter(connections), RedisCacheConfiguration.defaultCacheConfig());
      this.tenants = tenants;
    }

    @Override
    public Cache getCache(String name) {
      return super.getCache(name + ":" + tenants.current());
    }
  }

  static class RedisByPrefix {
    @Bean
    RedisCacheManager cacheManager(RedisConnectionFactory connections, Tenants tenants) {
      return new RedisCacheManager(
          BootLine.immediateWriter(connections),
          RedisCacheConfiguration.defaultCacheConfig()
              .computePrefixWith(name -> tenants.current() + ":" + name + "::"));
    }
  }

  static class CaffeineByName extends CaffeineCacheManager {
    private final Tenants tenants;

    CaffeineByName(Tenants tenants) {
      this.tenants = tenants;
      setAsyncCacheMode(true);
    }

    @Override
    public Cache getCache(String name) {
      return super.getCache(tenants.current() + "/" + name);
    }
  }

  /** Takes a call without a tenant for a mistake. */
  static class MapByName extends ConcurrentMapCacheManager {
    private final Tenants tenants;

    MapByName(Tenants tenants) {
      this.tenants = tenants;
    }

    @Override
    public Cache getCache(String name) {
      return super.getCache(name + ":" + Objects.requireNonNull(tenants.current(), "no tenant"));
    }
  }

  static class Orders {
    @Cacheable(cacheNames = "orders", key = "#id")
    public String find(String id, String loaded) {
      return loaded;
    }

    @CacheEvict("orders")
    public void evict(String id) {}

    @Cacheable(cacheNames = "reports", key = "#id")
    public String report(String id, String loaded) {
      return loaded;
    }

    @CacheEvict(cacheNames = "reports", allEntries = true)
    public void clearReports() {}

    @Cacheable(cacheNames = "totals", key = "#id")
    public CompletableFuture<String> total(String id, String loaded) {
      return CompletableFuture.completedFuture(loaded);
    }
  }

  static class TwoRedisManagers {
    @Bean
    @Primary
    RedisCacheManager retail(RedisConnectionFactory connections) {
      return prefixed(connections, "retail:");
    }

    @Bean
    RedisCacheManager trade(RedisConnectionFactory connections) {
      return prefixed(connections, "trade:");
    }

    private static RedisCacheManager prefixed(RedisConnectionFactory connections, String prefix) {
      return new RedisCacheManager(
          BootLine.immediateWriter(connections),
          RedisCacheConfiguration.defaultCacheConfig().prefixCacheNameWith(prefix));
    }
  }

  static class TwoCaffeineManagers {
    @Bean
    @Primary
    CaffeineCacheManager retail() {
      return new CaffeineCacheManager();
    }

    @Bean
    CaffeineCacheManager trade() {
      return new CaffeineCacheManager();
    }
  }

  static class Prices {
    @Cacheable(cacheNames = "prices", key = "#id", cacheManager = "retail")
    public String retail(String id, String loaded) {
      return loaded;
    }

    @Cacheable(cacheNames = "prices", key = "#id", cacheManager = "trade")
    public String trade(String id, String loaded) {
      return loaded;
    }
  }

  private TenantRows() {}

  static Stream<Row> all() {
    return Stream.of(
            tenants("in the name of a Redis cache", RedisByName.class),
            tenants("in the key prefix of a Redis cache", RedisByPrefix.class),
            tenants("in the name of a Caffeine cache", CaffeineByName.class),
            tenants("in the name of a ConcurrentMap cache", MapByName.class),
            Stream.of(
                Application.onOwnManager(Tenants.class, CaffeineByName.class, Orders.class)
                    .mayKeepItsManager()
                    .row(
                        "a manager that is kept is not asked without a tenant",
                        TenantRows::noSideEffect),
                Application.onOwnManager(Tenants.class, MapByName.class, Orders.class)
                    .with("seawall.take-over=orders")
                    .row(
                        "a manager that keeps some caches is not asked without a tenant",
                        TenantRows::noSideEffect),
                twoManagers("Redis", TwoRedisManagers.class),
                twoManagers("Caffeine", TwoCaffeineManagers.class)))
        .flatMap(Function.identity());
  }

  private static Stream<Row> tenants(String where, Class<?> manager) {
    Application application = Application.takenOver(Tenants.class, manager, Orders.class);
    String name = "a tenant " + where + ": ";
    return Stream.of(
        application.row(name + "reads and evictions", TenantRows::readsAndEvictions),
        application.row(name + "clearing", TenantRows::clearing),
        application.row(name + "the manager and futures", TenantRows::managerAndFutures),
        application.row(name + "nothing is asked without one", TenantRows::noSideEffect));
  }

  private static void readsAndEvictions(Trial trial) {
    Orders orders = trial.bean(Orders.class);
    Orders others = trial.second().getBean(Orders.class);
    String id = Trial.newKey();
    trial.judge(Aspect.MISS, () -> assertSees("a", () -> orders.find(id, "a1"), "a1"));
    trial.judge(Aspect.APART, () -> assertSees("b", () -> orders.find(id, "b1"), "b1"));
    trial.judge(Aspect.CACHED, () -> assertSees("a", () -> orders.find(id, "again"), "a1"));
    trial.judge(Aspect.APART, () -> assertSees("c", () -> others.find(id, "c1"), "c1"));
    trial.judge(Aspect.SHARED, () -> assertSees("b", () -> others.find(id, "again"), "b1"));
    as("a", () -> orders.evict(id));
    trial.judge(Aspect.EVICTED, () -> assertSees("a", () -> orders.find(id, "a2"), "a2"));
    trial.judge(Aspect.APART, () -> assertSees("b", () -> orders.find(id, "again"), "b1"));
    as("b", () -> others.evict(id));
    trial.judge(
        Aspect.EVICTED_BY_OTHER_NODE,
        () -> trial.onceHeard(() -> assertSees("b", () -> orders.find(id, "b2"), "b2")));
  }

  private static void clearing(Trial trial) {
    Orders orders = trial.bean(Orders.class);
    String id = Trial.newKey();
    as("a", () -> orders.report(id, "a1"));
    as("b", () -> orders.report(id, "b1"));
    as("a", orders::clearReports);
    trial.judge(Aspect.EVICTED, () -> assertSees("a", () -> orders.report(id, "a2"), "a2"));
    trial.judge(Aspect.APART, () -> assertSees("b", () -> orders.report(id, "again"), "b1"));
  }

  private static void managerAndFutures(Trial trial) {
    Orders orders = trial.bean(Orders.class);
    String id = Trial.newKey();
    as("a", () -> trial.cache("codes").put(id, "a1"));
    Supplier<String> code = () -> trial.cache("codes").get(id, String.class);
    trial.judge(Aspect.HIT, () -> assertSees("a", code, "a1"));
    trial.judge(Aspect.APART, () -> assertSees("b", code, null));
    trial.judge(Aspect.MISS, () -> assertSees("a", () -> orders.total(id, "a1").join(), "a1"));
    trial.judge(Aspect.APART, () -> assertSees("b", () -> orders.total(id, "b1").join(), "b1"));
  }

  private static void noSideEffect(Trial trial) {
    // The second node, whose start-up is all that can have asked.
    trial.judge(
        Aspect.NO_SIDE_EFFECT,
        () -> assertThat(trial.second().getBean(Tenants.class).askedWithoutTenant).hasValue(0));
    trial.judge(
        Aspect.MISS,
        () -> assertSees("a", () -> trial.bean(Orders.class).find(Trial.newKey(), "a1"), "a1"));
  }

  private static Row twoManagers(String kind, Class<?> managers) {
    return Application.takenOver(managers, Prices.class)
        .row(
            "two " + kind + " managers have a cache of one name",
            trial -> {
              Prices prices = trial.bean(Prices.class);
              Prices others = trial.second().getBean(Prices.class);
              String id = Trial.newKey();
              trial.judge(Aspect.MISS, () -> assertThat(prices.retail(id, "9")).isEqualTo("9"));
              trial.judge(Aspect.APART, () -> assertThat(prices.trade(id, "7")).isEqualTo("7"));
              trial.judge(Aspect.CACHED, () -> assertThat(prices.retail(id, "0")).isEqualTo("9"));
              trial.judge(Aspect.SHARED, () -> assertThat(others.trade(id, "0")).isEqualTo("7"));
            });
  }

  private static void assertSees(String tenant, Supplier<String> read, String expected) {
    as(tenant, () -> assertThat(read.get()).as("tenant " + tenant).isEqualTo(expected));
  }

  private static void as(String tenant, Runnable request) {
    TENANT.set(tenant);
    try {
      request.run();
    } finally {
      TENANT.remove();
    }
  }
}
