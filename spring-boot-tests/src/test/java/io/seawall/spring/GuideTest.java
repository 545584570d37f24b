package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.SourceStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.transaction.annotation.Transactional;

/** Runs the code that the manual shows for Spring. */
class GuideTest {
  private static final List<String> PAGES =
      List.of(
          "README.md",
          "README.zh-CN.md",
          "docs/getting-started.zh-CN.md",
          "docs/migrating.md",
          "docs/spring.md",
          "docs/spring-settings.md");

  record Product(long id, String name) {
    static Product placeholder(long id) {
      return new Product(id, "unavailable");
    }
  }

  static class ProductMapper {
    static final Source QUERIES = new Source();

    Product find(long id) {
      return new Product(id, QUERIES.read());
    }

    void update(Product product) {
      QUERIES.version = product.name();
    }

    Map<Long, Product> findAll(Set<Long> ids) {
      String name = QUERIES.read();
      return ids.stream().collect(Collectors.toMap(id -> id, id -> new Product(id, name)));
    }

    List<Long> allIds() {
      return List.of(1L, 2L, 3L);
    }

    List<Long> bestSellerIds() {
      return List.of(2L);
    }
  }

  static class Products {
    @Autowired ProductMapper mapper;

    @Cacheable("products")
    public Product findByInt(int id) {
      return mapper.find(id);
    }

    @Cacheable("products")
    public Product find(long id) {
      return mapper.find(id);
    }

    @Transactional
    @CacheEvict(cacheNames = "products", key = "#product.id")
    public void update(Product product) {
      mapper.update(product);
    }

    @CacheableEach("products")
    public Map<Long, Product> findAll(Set<Long> ids) {
      return mapper.findAll(ids);
    }

    @CacheEvictEach(cacheNames = "products", keys = "#products.![id]")
    public void updateAll(List<Product> products) {
      products.forEach(mapper::update);
    }

    @Cacheable("bestSellers")
    @CacheTtl("30s")
    public List<Long> bestSellers() {
      return mapper.bestSellerIds();
    }
  }

  static class Brands {
    @Autowired ProductMapper mapper;

    @Cacheable("brandPages")
    @CacheTags("'brand:' + #brand")
    public List<Long> idsOf(String brand) {
      return mapper.allIds();
    }

    @CacheEvictTags("'brand:' + #brand")
    public void discontinue(String brand) {}
  }

  @Configuration(proxyBeanMethods = false)
  @Import({ProductMapper.class, Products.class})
  static class Defences {
    @Bean
    SeawallCacheCustomizer<Long, Product> productDefences(ProductMapper mapper) {
      return new SeawallCacheCustomizer<>(
          "products",
          cache ->
              cache
                  .validKeys(id -> id > 0)
                  .filter(1_000_000, () -> mapper.allIds().stream())
                  .warmUp(() -> mapper.bestSellerIds().stream())
                  .fallback(Product::placeholder));
    }

    @Bean
    GuardedCache<Long, Product> recommendations(Seawall seawall, ProductMapper mapper) {
      return seawall.cache("recommendations", Long.class, Product.class).build(mapper::find);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Import({ProductMapper.class, Products.class})
  static class Bulk {
    @Bean
    SeawallCacheCustomizer<Long, Product> productBatches(ProductMapper mapper) {
      return new SeawallCacheCustomizer<>("products", cache -> {}, mapper::findAll, 100);
    }

    @SuppressWarnings("unchecked")
    Map<Long, Product> cart(CacheManager manager, List<Long> ids) {
      var products = (GuardedCache<Long, Product>) manager.getCache("products").getNativeCache();
      return products.getAll(ids);
    }
  }

  static final class TenantContext {
    private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    static String current() {
      return CURRENT.get();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Import({ProductMapper.class, Products.class, Brands.class})
  static class Tenants {
    @Bean
    SeawallTenant tenant() {
      return TenantContext::current;
    }
  }

  private static final Source QUERIES = ProductMapper.QUERIES;

  @BeforeEach
  @AfterEach
  void reset() {
    QUERIES.reset();
  }

  @Test
  void aBeanSuppliesTheKeyCheckTheFilterTheWarmUpAndTheFallback() {
    try (var app = Apps.start(Defences.class, Apps.fleet())) {
      Products products = app.getBean(Products.class);
      assertThat(Apps.cache(app, "products").get(2L)).as("warm when ready").isNotNull();
      assertThat(Apps.guarded(app, "products").filterStats()).isNotNull();
      assertThat(products.find(-1)).isNull();
      assertThatThrownBy(() -> products.findByInt(2))
          .hasMessageContainingAll("Products.findByInt", "Integer", "Long");
      assertThat(products.find(2)).isEqualTo(new Product(2, "v1"));
      assertThat(QUERIES.loads()).isOne();

      products.update(new Product(2, "renamed"));
      assertThat(products.find(2).name()).isEqualTo("renamed");

      @SuppressWarnings("unchecked")
      GuardedCache<Long, Product> handBuilt = app.getBean(GuardedCache.class);
      assertThat(handBuilt.get(1L).name()).isEqualTo("renamed");

      QUERIES.failWith(new UncheckedIOException(new IOException()));
      assertThat(products.find(3)).isEqualTo(Product.placeholder(3));
    }
  }

  @Test
  void bulkReadsShareTheAnnotatedMethodsEntries() {
    try (var app = Apps.start(Bulk.class)) {
      assertThat(app.getBean(Bulk.class).cart(app.getBean(CacheManager.class), List.of(1L, 2L, 3L)))
          .hasSize(3);
      assertThat(app.getBean(Products.class).find(3)).isEqualTo(new Product(3, "v1"));
      assertThat(QUERIES.loads()).isOne();
    }
  }

  @Test
  void aBulkMethodRespectsTheFilterAndTheWarmUp() {
    try (var app = Apps.start(Defences.class)) {
      Products products = app.getBean(Products.class);
      products.updateAll(List.of(new Product(1, "renamed")));
      assertThat(products.findAll(Set.of(-1L, 1L, 2L)).values())
          .extracting(Product::name)
          .containsExactlyInAnyOrder("renamed", "v1");
    }
  }

  @Test
  void eachTenantHasItsOwnEntries() {
    try (var app = Apps.start(Tenants.class, Apps.fleet())) {
      for (String tenant : List.of("red", "blue", "red")) {
        TenantContext.CURRENT.set(tenant);
        assertThat(app.getBean(Products.class).find(1).name()).isEqualTo(QUERIES.version);
      }
      assertThat(QUERIES.loads()).isEqualTo(2);
      app.getBean(Brands.class).idsOf("acme");
      app.getBean(Brands.class).discontinue("acme");
      assertThat(Apps.cache(app, "brandPages").get("acme")).isNull();
    } finally {
      TenantContext.CURRENT.remove();
    }
  }

  @Test
  void aHandBuiltCacheIsListedAndRefusesProperties() {
    assertThat(Apps.logOf(() -> Apps.start(Defences.class).close()))
        .containsPattern("products .* filter")
        .containsPattern("recommendations +built by hand");
    assertThatThrownBy(() -> Apps.start(Defences.class, "seawall.caches.recommendations.ttl=1m"))
        .hasMessageContaining("'recommendations' is built by hand");
  }

  @Test
  void readinessWaitsForTheWarmUpOnlyUntilItsDeadline() {
    QUERIES.hold();
    try (var app = Apps.start(Defences.class, "seawall.defaults.ready-timeout=100ms")) {
      Apps.until(QUERIES::isWaitedFor);
      assertThat(Apps.guarded(app, "products").ready()).isDone();
      QUERIES.release();
    }
  }

  @Test
  void theApplicationIsNotReadyWhileItWarmsUp() {
    QUERIES.hold();
    AtomicReference<ApplicationContext> started = new AtomicReference<>();
    Future<ConfigurableApplicationContext> running =
        Apps.inThread(
            () ->
                Apps.builder()
                    .sources(
                        Apps.Small.class,
                        Defences.class,
                        Apps.autoConfiguration("ApplicationAvailability"))
                    .listeners(
                        event -> {
                          if (event instanceof ApplicationStartedEvent it) {
                            started.set(it.getApplicationContext());
                          }
                        })
                    .run());
    Apps.until(() -> started.get() != null && QUERIES.isWaitedFor());
    ApplicationAvailability availability = started.get().getBean(ApplicationAvailability.class);

    await()
        .during(Duration.ofMillis(200))
        .until(() -> availability.getReadinessState() == ReadinessState.REFUSING_TRAFFIC);
    QUERIES.release();
    Apps.resultOf(running);
    assertThat(availability.getReadinessState()).isEqualTo(ReadinessState.ACCEPTING_TRAFFIC);
    Apps.resultOf(running).close();
  }

  @Test
  void everyJavaBlockOfTheGuideIsInATest() throws IOException {
    Path tests = Path.of("../src/test/java/io/seawall/spring");
    String code =
        squeezed(
            Files.readString(tests.resolve("GuideTest.java"))
                + Files.readString(tests.resolve("TestKitTest.java")));

    // Core's tests run the blocks that start a node by hand.
    assertThat(blocks("java"))
        .filteredOn(block -> !block.startsWith("try (Seawall"))
        .isNotEmpty()
        .allMatch(block -> code.contains(squeezed(block)));
  }

  /** The addresses in the guide are left out: Redis is the test's own. */
  @Test
  void everyPropertyOfTheGuideIsAccepted() throws IOException {
    String[] properties =
        blocks("properties").stream()
            .flatMap(String::lines)
            .filter(line -> line.startsWith("seawall."))
            .toArray(String[]::new);

    try (var app =
        Apps.builder(Apps.fleet(properties))
            .properties("spring.cache.type=simple")
            .sources(Apps.Small.class, Defences.class, Apps.autoConfiguration("Cache"))
            .run()) {
      assertThat(app.getBean(Seawall.class).status().sources())
          .map(SourceStatus::name)
          .contains("search");
    }
  }

  private static List<String> blocks(String language) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String page : PAGES) {
      text.append(Files.readString(Path.of("../..", page)));
    }
    return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s", "");
  }
}
