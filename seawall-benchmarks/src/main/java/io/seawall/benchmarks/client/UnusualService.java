package io.seawall.benchmarks.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.util.LinkedCaseInsensitiveMap;

/** Cached methods with the keys and values that cost Seawall the most work. */
public class UnusualService {
  /** A search form, as Lombok would write it. */
  public static final class Query {
    private final String key;
    private final int page = 1;
    private final String language = "en";

    public Query(String key) {
      this.key = key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Query that
          && key.equals(that.key)
          && page == that.page
          && language.equals(that.language);
    }

    @Override
    public int hashCode() {
      return (key.hashCode() * 31 + page) * 31 + language.hashCode();
    }

    @Override
    public String toString() {
      return key + "/" + page + "/" + language;
    }
  }

  private final Database database;

  UnusualService(Database database) {
    this.database = database;
  }

  @Cacheable("queries")
  public String byQuery(Query query) {
    return requireNonNull(database.find(query.key)).name();
  }

  /** Rows as JdbcTemplate returns them, which only Java serialization can store. */
  @Cacheable("rows")
  public List<Map<String, Object>> rows(String key, int count) {
    Product product = requireNonNull(database.find(key));
    List<Map<String, Object>> rows = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      Map<String, Object> row = new LinkedCaseInsensitiveMap<>();
      row.putAll(Map.of("id", product.id() + i, "name", product.name() + i, "stock", (int) i));
      rows.add(row);
    }
    return rows;
  }

  @Cacheable("names")
  public String name(long id) {
    return requireNonNull(database.find(Catalogue.key(id))).name();
  }

  @CacheEvict("names")
  public void evict(long id) {}
}
