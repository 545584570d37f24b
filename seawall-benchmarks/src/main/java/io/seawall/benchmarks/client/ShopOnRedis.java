package io.seawall.benchmarks.client;

import java.util.List;
import org.springframework.cache.CacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Runs inside the shop, and gives it Spring Data Redis's manager, which the starter then keeps. */
final class ShopOnRedis {
  @Bean
  CacheManager cacheManager(Environment properties) throws ClassNotFoundException {
    Site site = new Site(List.of(properties.getRequiredProperty("spring.data.redis.url")));
    return SpringDataClient.manager(
        SpringDataClient.connect(site), Class.forName("io.seawall.shop.Product"));
  }
}
