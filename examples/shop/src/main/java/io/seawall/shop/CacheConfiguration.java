package io.seawall.shop;

import io.seawall.CacheBuilder;
import io.seawall.spring.SeawallCacheCustomizer;
import java.util.List;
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

  @Bean
  SeawallCacheCustomizer<Integer, List<Product>> shelfTags() {
    return new SeawallCacheCustomizer<>(
        "shelves",
        cache ->
            cache.tags(
                (dollars, shelf) -> shelf.stream().map(item -> "product:" + item.id()).toList()));
  }

  /** Turns away ids that cannot exist, and by a Bloom filter those that do not. */
  private void knownIdsOnly(CacheBuilder<Long, ?> cache) {
    cache.validKeys(id -> id > 0).filter(EXPECTED_PRODUCTS, () -> mapper.allIds().stream());
  }
}
