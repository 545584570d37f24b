package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;

/** A node that has not read a cache knows the enum of its keys from the reading method alone. */
final class EnumKeyRows {
  enum Status {
    ACTIVE
  }

  /** A search form. */
  public record Search(Status status) {}

  static class Statuses {
    @Cacheable(cacheNames = "byStatus", key = "#search.status")
    public String find(Search search, String loaded) {
      return loaded;
    }

    @CacheEvict("byStatus")
    public void evict(String status) {}
  }

  private EnumKeyRows() {}

  static Stream<Row> all() {
    Search search = new Search(Status.ACTIVE);
    Row.Script script =
        trial -> {
          Statuses first = trial.bean(Statuses.class);
          first.find(search, "one");
          first.evict("ACTIVE");
          trial.judge(Aspect.EVICTED, () -> assertThat(first.find(search, "new")).isEqualTo("new"));
          trial.second().getBean(Statuses.class).evict("ACTIVE");
          trial.judge(
              Aspect.EVICTED_BY_OTHER_NODE,
              () ->
                  trial.onceHeard(
                      () -> assertThat(first.find(search, "newer")).isEqualTo("newer")));
        };
    return Stream.of(Value.PLAIN.row("eviction: an enum by its name", script, Statuses.class));
  }
}
