package io.seawall.benchmarks.client;

import org.springframework.context.annotation.Bean;
import org.springframework.cache.CacheManager;
import org.springframework.core.env.Environment;
import java.util.List;
/** Runs inside the shop, and gives it Spring Data Redis's manager, which the starter then keeps. */
final class ShopOnRedis {
  @Bean
  CacheManager cacheManager(Environment properties) throws ClassNotFoundException {
    Site site = new Site(List.of(properties.getRequiredProperty("spring.data.redis.url")));
    return SpringDataClient.manager(
        SpringDataClient.connect(site), Class.forName("io.seawall.shop.Product"));
  }
}
