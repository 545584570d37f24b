package io.seawall.benchmarks;

import java.util.concurrent.atomic.AtomicLong;
import org.springframework.cache.annotation.Cacheable;

/** The bean that Spring proxies. Its annotation is the plainest one, and the same for everyone. */
class ProductService {
  static final String CACHE = "products";

  private final AtomicLong runs = new AtomicLong();

  @Cacheable(CACHE)
  public Product find(String key) {
    runs.incrementAndGet();
    return Catalogue.product(key);
  }

  /** How often a call got past the cache. */
  public long runs() {
    return runs.get();
  }
}
