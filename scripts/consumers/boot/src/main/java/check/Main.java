package check;

import io.seawall.GuardedCache;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.stereotype.Service;

/** Starts the application twice. The second must find the first one's value in Redis. */
@SpringBootApplication
@EnableCaching
public class Main {
  private static final AtomicInteger LOADS = new AtomicInteger();

  record Product(long id, String name) {}

  @Service
  static class Catalog {
    @Cacheable("products")
    public Product find(long id) {
      return new Product(id, "load " + LOADS.incrementAndGet());
    }
  }

  public static void main(String[] args) {
    String[] settings = {"--spring.data.redis.url=" + args[0], "--spring.application.name=" + args[1]};
    for (String node : List.of("first", "second")) {
      try (var application = SpringApplication.run(Main.class, settings)) {
        Product read = application.getBean(Catalog.class).find(42);
        Object cache = application.getBean(CacheManager.class).getCache("products").getNativeCache();
        if (!new Product(42, "load 1").equals(read) || !(cache instanceof GuardedCache)) {
          throw new AssertionError("The " + node + " node read " + read + " from " + cache);
        }
      }
    }
  }
}
