package check;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads a key on two nodes in turn. The second must find it in Redis. */
public class Main {
  record Product(long id, String name) {}

  public static void main(String[] args) {
    String redis = args[0];
    String namespace = args[1];
    AtomicInteger loads = new AtomicInteger();
    for (String node : List.of("first", "second")) {
      try (Seawall seawall = Seawall.builder().redis(redis).namespace(namespace).build()) {
        GuardedCache<Long, Product> products =
            seawall
                .cache("products", Long.class, Product.class)
                .build(id -> new Product(id, "load " + loads.incrementAndGet()));
        Product read = products.get(42L);
        if (!new Product(42, "load 1").equals(read)) {
          throw new AssertionError("The " + node + " node read " + read);
        }
      }
    }
  }
}
