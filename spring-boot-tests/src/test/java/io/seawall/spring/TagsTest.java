package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.CacheBuilder;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** {@link CacheTags}, {@link CacheEvictTags} and {@code depends-on-reads}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TagsTest {
  /** A product's brand is its id without the last digit. */
  record Product(long id, long brand) {}

  static class Products {
    @Cacheable("products")
    @CacheTags({"'brand:' + #result.brand", "'id:' + #id"})
    public Product find(long id) {
      return id < 0 ? null : new Product(id, id / 10);
    }

    @CacheableEach("products")
    @CacheTags({"'brand:' + #result.brand", "'id:' + #id"})
    public List<Product> findAll(List<Long> ids) {
      return ids.stream().map(this::find).toList();
    }

    @Cacheable("lists")
    @CacheTags("#result.!['brand:' + brand]")
    public Flux<Product> list(long id) {
      return Flux.just(find(id), find(id + 10));
    }

    @CachePut(cacheNames = "products", key = "#product.id")
    @CacheTags("'brand:' + #result.brand")
    public Product save(Product product) {
      return product;
    }

    @CachePut(cacheNames = "products", key = "#product.id")
    public Product saveWithoutTags(Product product) {
      return product;
    }

    @CacheEvict("products")
    public void evict(long id) {}
  }

  /** Has none of Spring's annotations. */
  static class Brands {
    @CacheEvictTags(value = "'brand:' + #brand", condition = "#brand > 0")
    public void rename(long brand) {}

    @CacheEvictTags("#result")
    public Mono<List<String>> evictLater(List<String> tags) {
      return Mono.just(tags).publishOn(Schedulers.parallel());
    }
  }

  static class Pages {
    @Autowired Products products;

    @Cacheable("pages")
    public String page(long id) {
      return products.findAll(List.of(id, id + 1)).toString();
    }

    @Cacheable("pages")
    public Mono<String> listPage(long id) {
      return Mono.just(id)
          .publishOn(Schedulers.parallel())
          .flatMapMany(products::list)
          .collectList()
          .map(List::toString);
    }
  }

  /** The cache "views" depends on its reads by a bean, as "pages" does by a property. */
  static class Views {
    @Bean
    SeawallCacheCustomizer<Long, String> dependentViews() {
      return new SeawallCacheCustomizer<>("views", CacheBuilder::dependsOnReads);
    }
  }

  static class Misspelt {
    @CacheEvictTags("'brand:' + #brnd")
    public void rename(long brand) {}
  }

  private final ConfigurableApplicationContext app =
      Apps.builder(
              Apps.fleet(
                  "seawall.defaults.source-lag=0", "seawall.caches.pages.depends-on-reads=true"))
          .sources(Apps.Small.class, Products.class, Brands.class, Pages.class, Views.class)
          .run();
  private final Products products = app.getBean(Products.class);
  private final Brands brands = app.getBean(Brands.class);
  private final Pages pages = app.getBean(Pages.class);

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void aTagReachesItsEntriesInEveryCacheAndNoOthers() {
    fill("products", 11, () -> products.find(11));
    fill("products", 12, () -> products.findAll(List.of(12L, 31L)));
    fill("products", 13, () -> products.save(new Product(13, 1)));
    fill("products", 1, () -> products.find(1));
    fill("lists", 1, () -> products.list(1).blockLast());

    brands.rename(0);
    brands.rename(1);

    assertThat(LongStream.of(1, 11, 12, 13, 31).filter(id -> isCached("products", id)))
        .containsExactly(1L, 31L);
    assertThat(isCached("lists", 1)).isFalse();
  }

  @Test
  void anAbsentRowHasTheTagsThatNeedNoResult() {
    fill("products", -41, () -> products.find(-41));
    brands.evictLater(List.of("id:-41", "another")).block();
    assertThat(isCached("products", -41)).isFalse();
  }

  @Test
  void aPutWithoutTheTagsOfItsCacheEvicts() {
    fill("products", 51, () -> products.find(51));
    products.saveWithoutTags(new Product(51, 5));
    assertThat(isCached("products", 51)).isFalse();
    Apps.cache(app, "products").putIfAbsent(52L, new Product(52, 5));
    assertThat(isCached("products", 52)).isFalse();
  }

  @Test
  void aPageIsDroppedWithWhatItHasRead() {
    fill("pages", 61, () -> pages.page(61));
    fill("pages", 71, () -> pages.page(71));
    fill("pages", 81, () -> pages.listPage(81).block());

    products.evict(62);
    assertThat(LongStream.of(61, 71, 81).filter(id -> isCached("pages", id)))
        .containsExactly(71L, 81L);
    brands.rename(9);
    assertThat(LongStream.of(61, 71, 81).filter(id -> isCached("pages", id))).containsExactly(71L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pages", "views"})
  void noPutLeavesAValueInACacheThatDependsOnItsReads(String name) {
    Cache cache = Apps.cache(app, name);
    fill(name, 101, () -> cache.get(101L, () -> "loaded"));
    assertThat(cache.putIfAbsent(101L, "offered").get()).isEqualTo("loaded");

    cache.put(101L, "put");
    assertThat(cache.putIfAbsent(102L, "offered")).isNull();

    assertThat(LongStream.of(101, 102).filter(id -> isCached(name, id))).isEmpty();
  }

  @Test
  void aMisspeltVariableFailsStartUp() {
    assertThatThrownBy(() -> Apps.start(Misspelt.class))
        .hasMessageContainingAll("Misspelt.rename", "#brnd");
  }

  @Test
  void soDoTagsInAnotherProvidersCache() {
    var builder =
        Apps.builder().sources(Apps.Small.class, Products.class, ConcurrentMapCacheManager.class);
    assertThatThrownBy(builder::run)
        .hasMessageContainingAll("@CacheTags of Products.find", "seawall.take-over");
  }

  /** A load just after a write of what it depends on is not stored. */
  private void fill(String cache, long key, Runnable call) {
    Apps.until(
        () -> {
          call.run();
          return isCached(cache, key);
        });
  }

  private boolean isCached(String cache, long key) {
    return Apps.cache(app, cache).get(key) != null;
  }
}
