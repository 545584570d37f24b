package check;

import check.Model.Customer;
import check.Model.Member;
import check.Model.Product;
import check.Model.Query;
import check.Model.Size;
import check.Model.Sku;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The kinds of keys that annotations make. Reads call a method, and writes use Spring's cache. */
final class SpringSamples {
  private static final LocalDate DAY = LocalDate.of(2024, 2, 29);
  private static Supplier<Object> source;

  private final ApplicationContext application;
  private final Map<String, Sample> samples = new LinkedHashMap<>();

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @EnableCaching
  @Import(Catalog.class)
  static class Application {}

  static class Catalog {
    @Cacheable("spring-long")
    public Product byId(long id) {
      return load();
    }

    @Cacheable("spring-string")
    public Customer byName(String name) {
      return load();
    }

    @Cacheable("spring-digits")
    public Product byCode(String code) {
      return load();
    }

    @Cacheable("spring-no-argument")
    public List<Product> all() {
      return load();
    }

    @Cacheable("spring-arguments")
    public List<Customer> search(long shop, String text, Size size, LocalDate day, Integer limit) {
      return load();
    }

    @Cacheable("spring-dto")
    public Map<String, Product> byQuery(Query query) {
      return load();
    }

    @Cacheable("spring-dto-and-number")
    public Product byQueryIn(Query query, int shop) {
      return load();
    }

    @Cacheable("spring-record")
    public Product bySku(Sku sku) {
      return load();
    }

    @Cacheable("spring-list")
    public Product byIds(List<Long> ids) {
      return load();
    }

    @Cacheable(cacheNames = "spring-expression", key = "'shop:' + #p0", sync = true)
    public Product byShop(int shop) {
      return load();
    }
  }

  SpringSamples(ApplicationContext application) {
    this.application = application;
  }

  Map<String, Sample> all() {
    Catalog catalog = application.getBean(Catalog.class);
    add("long", 42L, Product::of, () -> catalog.byId(42));
    add("string", "Ada", Member::new, () -> catalog.byName("Ada"));
    add("digits", "42", Product::of, () -> catalog.byCode("42"));
    add("no-argument", SimpleKey.EMPTY, n -> List.of(Product.of(n)), catalog::all);
    add(
        "arguments",
        new SimpleKey(7L, "tea", Size.M, DAY, null),
        n -> new ArrayList<>(List.of(new Customer(n), new Member(n))),
        () -> catalog.search(7, "tea", Size.M, DAY, null));
    add("dto", new Query(), n -> Map.of("a", Product.of(n)), () -> catalog.byQuery(new Query()));
    add(
        "dto-and-number",
        new SimpleKey(new Query(), 7),
        Product::of,
        () -> catalog.byQueryIn(new Query(), 7));
    add("record", new Sku("eu", 42), Product::of, () -> catalog.bySku(new Sku("eu", 42)));
    add("list", List.of(1L, 2L), Product::of, () -> catalog.byIds(List.of(1L, 2L)));
    add("expression", "shop:7", Product::of, () -> catalog.byShop(7));
    return samples;
  }

  private void add(String kind, Object key, IntFunction<?> values, Supplier<Object> method) {
    String name = "spring-" + kind;
    CacheManager caches = application.getBean(CacheManager.class);
    samples.put(
        name,
        new Sample(
            values,
            given -> {
              source = given;
              return method.get();
            },
            value -> caches.getCache(name).put(key, value),
            () -> caches.getCache(name).evict(key),
            () -> caches.getCache(name).clear()));
  }

  @SuppressWarnings("unchecked")
  private static <V> V load() {
    return (V) source.get();
  }
}
