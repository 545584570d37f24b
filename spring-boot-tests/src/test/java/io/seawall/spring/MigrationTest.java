package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.GuardedCache;
import java.util.List;
import java.util.Map;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

class MigrationTest {
  private static final Source SOURCE = new Source();

  static class Prices {
    @Cacheable("prices")
    public String price(long id) {
      return SOURCE.read();
    }

    @Cacheable("notes")
    public String note(long id) {
      return SOURCE.read();
    }

    @Cacheable({"notes", "prices"})
    public String either(long id) {
      return SOURCE.read();
    }

    @CacheEvict("prices")
    public void changed(long id) {}
  }

  @Configuration(proxyBeanMethods = false)
  @Import(Prices.class)
  static class OwnManager {
    @Bean
    LettuceConnectionFactory connections() {
      return new LettuceConnectionFactory("127.0.0.1", Apps.REDIS.port());
    }

    @Bean
    RedisCacheManager cacheManager(LettuceConnectionFactory connections) {
      return RedisCacheManager.create(connections);
    }
  }

  @BeforeEach
  void reset() {
    SOURCE.reset();
  }

  @Test
  void anApplicationsOwnManagerKeepsItsCachesAndTheLogSaysSo() {
    assertThat(Apps.logOf(() -> Apps.start(OwnManager.class).close()))
        .contains("Caches [prices] are not protected", "seawall.take-over");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"spring.cache.type=simple", "spring.cache.caffeine.spec=expireAfterWrite=5s"})
  void propertiesOfAnotherProviderKeepBootsManager(String property) {
    assertKeepsBootsManager(Apps.builder(property));
  }

  @Test
  void beansThatSetUpBootsManagerKeepIt() {
    Class<?> customizer =
        Apps.firstPresent(
            "org.springframework.boot.autoconfigure.cache.RedisCacheManagerBuilderCustomizer",
            "org.springframework.boot.cache.autoconfigure.RedisCacheManagerBuilderCustomizer");

    assertKeepsBootsManager(
        withBean(RedisCacheConfiguration.class, RedisCacheConfiguration.defaultCacheConfig()));
    assertKeepsBootsManager(withBean(Caffeine.class, Caffeine.newBuilder()));
    assertKeepsBootsManager(
        withBean(customizer, ProxyFactory.getProxy(customizer, (MethodInterceptor) call -> null)));
  }

  @Test
  void askingForRedisGetsSeawall() {
    try (var app =
        Apps.builder("spring.cache.type=redis")
            .sources(Apps.Small.class, Prices.class, Apps.autoConfiguration("Cache"))
            .run()) {
      assertThat(Apps.cache(app, "prices").getNativeCache()).isInstanceOf(GuardedCache.class);
    }
  }

  @Test
  void oneCacheMovesAndTheManagerKeepsItsClass() {
    try (var app =
        Apps.start(OwnManager.class, "seawall.take-over=prices", "seawall.redis.enabled=false")) {
      Prices prices = app.getBean(Prices.class);
      RedisCacheManager manager = app.getBean(RedisCacheManager.class);
      prices.price(1);
      prices.note(1);
      prices.either(2);

      assertThat(Apps.guarded(app, "prices").stats().loads()).isEqualTo(2);
      Apps.until(() -> Apps.REDIS.call("EXISTS", "notes::1", "notes::2", "prices::1").equals(2L));
      SOURCE.version = "v2";
      manager.getCache("prices").evict(1L);
      assertThat(prices.price(1)).isEqualTo("v2");
    }
  }

  @Test
  void oneCacheMovesFromTheManagerThatBootMakes() {
    try (var app =
        Apps.builder("seawall.take-over=prices", "spring.cache.type=simple")
            .sources(Apps.Small.class, Prices.class, Apps.autoConfiguration("Cache"))
            .run()) {
      assertThat(Apps.cache(app, "prices").getNativeCache()).isInstanceOf(GuardedCache.class);
      assertThat(Apps.cache(app, "notes").getNativeCache()).isInstanceOf(Map.class);
    }
  }

  @Test
  void duringARollingDeployEachProviderHearsOfTheOthersEvictions() {
    String[] fleet = Apps.fleet("seawall.mirror=prices", "seawall.defaults.source-lag=0");
    try (var before = Apps.start(OwnManager.class, fleet);
        var after =
            Apps.builder(fleet)
                .properties("seawall.take-over=prices")
                .sources(Apps.Small.class, OwnManager.class)
                .run()) {
      List<Prices> nodes = List.of(before.getBean(Prices.class), after.getBean(Prices.class));
      for (Prices writer : nodes) {
        // Until both providers hold the value, and would go on serving it.
        Apps.until(
            () -> {
              int loads = SOURCE.loads();
              nodes.forEach(node -> node.price(3));
              return SOURCE.loads() == loads;
            });
        SOURCE.version += "+";
        writer.changed(3);

        Apps.until(() -> nodes.stream().allMatch(node -> node.price(3).equals(SOURCE.version)));
      }
      assertThat(Apps.guarded(after, "prices").stats().loads()).isPositive();
    }
  }

  private static <T> SpringApplicationBuilder withBean(Class<T> type, Object bean) {
    return Apps.builder()
        .initializers(
            app -> ((GenericApplicationContext) app).registerBean(type, () -> type.cast(bean)));
  }

  private static void assertKeepsBootsManager(SpringApplicationBuilder app) {
    app.sources(Apps.Small.class, Prices.class, Apps.autoConfiguration("Cache"));

    assertThat(Apps.logOf(() -> app.run().close()))
        .contains("Caches [prices] are not protected", "seawall.take-over");
  }
}
