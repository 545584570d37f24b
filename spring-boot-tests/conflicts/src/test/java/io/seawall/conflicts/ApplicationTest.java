package io.seawall.conflicts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.Callers;
import io.seawall.LoadRejectedException;
import io.seawall.Refusal;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.spring.SeawallCustomizer;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Each feature that stands on a library works while the application has an older one. */
class ApplicationTest {
  @AutoClose private static final RedisServer REDIS = RedisServer.start();

  @AutoClose private final ConfigurableApplicationContext node = start();
  private final Catalog catalog = node.getBean(Catalog.class);
  private final Callers callers = node.getBean(Seawall.class).callers();

  static class Product {
    int load;
    List<String> tags = new ArrayList<>(List.of("new"));
  }

  static class Catalog {
    private static final AtomicInteger LOADS = new AtomicInteger();

    @Cacheable("products")
    public Product find(long id) {
      Product product = new Product();
      product.load = LOADS.incrementAndGet();
      return product;
    }

    @CacheEvict("products")
    public void save(long id) {}

    @Cacheable("prices")
    public String price(long id) {
      throw new UncheckedIOException(new ConnectException("The source is down"));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @EnableCaching
  @Import(Catalog.class)
  static class Application {
    @Bean
    SeawallCustomizer limits() {
      return seawall ->
          seawall.callers(
              callers -> callers.identifyBy(() -> null).rateLimit(2, Duration.ofDays(1)));
    }
  }

  @Test
  void nodesShareAnEntryUntilItIsEvicted() {
    Product loaded = catalog.find(1);

    try (var other = start()) {
      Catalog theirs = other.getBean(Catalog.class);
      assertThat(theirs.find(1)).usingRecursiveComparison().isEqualTo(loaded);
      theirs.save(1);
      assertThat(theirs.find(1).load).isGreaterThan(loaded.load);
    }
  }

  @Test
  void aFailingSourceOpensTheBreaker() {
    assertThat(IntStream.range(0, 30).mapToObj(id -> catchThrowable(() -> catalog.price(id))))
        .filteredOn(LoadRejectedException.class::isInstance)
        .extracting(failure -> ((LoadRejectedException) failure).reason())
        .contains(LoadRejectedException.Reason.SOURCE_FAILING);
  }

  @Test
  void aCallerIsLimited() {
    assertThat(callers.admit("alice")).isNull();
    assertThat(IntStream.range(0, 2).mapToObj(request -> callers.admit("alice")))
        .last()
        .extracting(Refusal::reason)
        .isEqualTo(Refusal.Reason.RATE_LIMIT);
  }

  @Test
  void aRangeIsBanned() {
    callers.ban("203.0.113.0/24");

    assertThat(callers.admit("203.0.113.9").reason()).isEqualTo(Refusal.Reason.MANUAL_BAN);
    assertThat(callers.admit("203.0.114.9")).isNull();
    assertThatThrownBy(() -> callers.ban("203.0.113.0/99"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static ConfigurableApplicationContext start() {
    return SpringApplication.run(
        Application.class,
        "--spring.data.redis.url=" + REDIS.uri(),
        "--spring.application.name=conflicts",
        "--spring.main.banner-mode=off",
        "--logging.level.root=warn",
        "--seawall.sources.default.max-loads-per-second=1000");
  }
}
