package io.seawall.benchmarks.client;

import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.Cacheable;
import reactor.core.publisher.Mono;

/** The bean that Spring proxies. Its annotations are the plainest, and the same for everyone. */
public class ProductService {
  private final Database database;

  ProductService(Database database) {
    this.database = database;
  }

  @Cacheable(Catalogue.CACHE)
  public @Nullable Product plain(String key) {
    return database.find(key);
  }

  @Cacheable(cacheNames = Catalogue.CACHE, sync = true)
  public @Nullable Product sync(String key) {
    return database.find(key);
  }

  @Cacheable(Catalogue.CACHE)
  public Mono<Product> reactive(String key) {
    return Mono.fromSupplier(() -> database.find(key));
  }
}
