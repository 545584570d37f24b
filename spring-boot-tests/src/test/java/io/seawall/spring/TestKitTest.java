package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.Seawall;
import io.seawall.test.TestSeawall;
import io.seawall.test.spring.AutoConfigureSeawall;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.json.JsonTest;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.ContextConfiguration;

/** The test kit, in one of Boot's slices and without Spring. */
@JsonTest(properties = "seawall.caches.stock.ttl=10m")
@AutoConfigureSeawall
@ContextConfiguration(classes = TestKitTest.Shop.class)
class TestKitTest {
  @Configuration(proxyBeanMethods = false)
  @EnableCaching
  @Import(Stock.class)
  static class Shop {}

  static class Stock {
    private int queries;

    @Cacheable("stock")
    public int count(long id) {
      return ++queries;
    }
  }

  @Autowired Stock stock;
  @Autowired TestSeawall seawall;

  @RepeatedTest(2)
  void aStaleValueStandsInForAFailingSource() {
    int before = stock.count(1);
    seawall.failSource("stock");
    seawall.advance(Duration.ofMinutes(11));
    assertThat(stock.count(1)).isEqualTo(before);
    assertThatThrownBy(() -> stock.count(2)).isInstanceOf(UncheckedIOException.class);
  }

  @RepeatedTest(2)
  void eachTestStartsEmptyAndEntriesLastTheirTtl(@Autowired CacheManager manager) {
    assertThat(manager.getCache("stock").get(1L)).isNull();
    int first = stock.count(1);
    seawall.advance(Duration.ofMinutes(5));
    assertThat(stock.count(1)).isEqualTo(first);
    seawall.advance(Duration.ofMinutes(6));
    assertThat(stock.count(1)).isEqualTo(first + 1);
  }

  @Test
  void withoutSpringItDropsTheBuildersRedisAndAResetClosesTheBreaker() {
    try (var kit = TestSeawall.start(Seawall.builder().redis(Apps.REDIS.uri()))) {
      assertThat(kit.seawall().status().redis()).isEqualTo(NodeStatus.RedisState.NOT_CONFIGURED);
      GuardedCache<Long, Long> ids =
          kit.seawall().cache("ids", Long.class, Long.class).fallback(id -> -1L).build(id -> id);
      kit.failSource();
      assertThat(LongStream.range(0, 30).map(ids::get)).containsOnly(-1L);
      kit.reset();
      assertThat(LongStream.range(0, 30).map(ids::get)).doesNotContain(-1L);
      assertThatThrownBy(() -> kit.failSource("idz")).hasMessageContaining("idz");
    }
  }
}
