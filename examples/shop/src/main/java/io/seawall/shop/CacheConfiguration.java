package io.seawall.shop;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCacheCustomizer;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The cache settings that take code. The others are in {@code application.yaml}. */
@Configuration
class CacheConfiguration {
  private static final int EXPECTED_PRODUCTS = 10_000;

  private final ProductMapper mapper;

  CacheConfiguration(ProductMapper mapper) {
    this.mapper = mapper;
  }

  @Bean
  SeawallCacheCustomizer<Long, Product> productsFilter() {
    return new SeawallCacheCustomizer<>("products", this::knownIdsOnly);
  }

  @Bean
  SeawallCacheCustomizer<Long, Integer> stockFilter() {
    return new SeawallCacheCustomizer<>("stock", this::knownIdsOnly);
  }

  /**
   * Spring's annotations have no bulk read, so this cache is built by hand. Unlike the page, it has
   * no logical expiry: a cart should wait for the current price.
   */
  @Bean
  GuardedCache<Long, Product> cartItems(Seawall seawall) {
    return knownIdsOnly(seawall.cache("cart-items", Long.class, Product.class))
        .ttl(Duration.ofMinutes(10))
        .build(mapper::findAll, Cart.MAX_ITEMS);
  }

  /** Turns away ids that cannot exist, and by a Bloom filter those that do not. */
  private <V> CacheBuilder<Long, V> knownIdsOnly(CacheBuilder<Long, V> cache) {
    return cache.validKeys(id -> id > 0).filter(EXPECTED_PRODUCTS, () -> mapper.allIds().stream());
  }
}
