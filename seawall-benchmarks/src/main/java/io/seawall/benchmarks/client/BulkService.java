package io.seawall.benchmarks.client;

import io.seawall.spring.CacheableEach;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bean with the bulk annotation. */
public class BulkService {
  private final Database database;

  BulkService(Database database) {
    this.database = database;
  }

  @CacheableEach(Catalogue.CACHE)
  public Map<String, Product> findAll(Collection<String> keys) {
    return database.findAll(keys);
  }

  public static Client onStarter(Needs needs) {
    BulkService service =
        Application.onStarter(
                needs,
                app -> app.registerBean(BulkService.class, () -> new BulkService(needs.database())))
            .bean(BulkService.class);
    return new Client() {
      @Override
      public @Nullable Product get(String key) {
        return service.findAll(List.of(key)).get(key);
      }

      @Override
      public Collection<Product> getAll(Set<String> keys) {
        return service.findAll(keys).values();
      }

      @Override
      public void fill(List<String> keys) {
        service.findAll(keys);
      }
    };
  }
}
