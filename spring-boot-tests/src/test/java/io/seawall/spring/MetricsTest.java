package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.Cacheable;

class MetricsTest {
  static class Prices {
    @Cacheable("prices")
    public String price(long id) {
      return "price";
    }

    @Cacheable("notes")
    public String note(long id) {
      return "note";
    }
  }

  @Test
  void seawallsCachesAndBootsShareOnePrometheusRegistry() {
    String[] properties =
        Apps.fleet(
            "seawall.take-over=prices,later",
            "spring.cache.type=caffeine",
            "spring.cache.caffeine.spec=recordStats",
            "spring.cache.cache-names=prices,notes");
    // In the order that Boot would give them.
    Class<?>[] boots = {
      Apps.autoConfiguration("Cache"),
      Apps.autoConfiguration("Metrics"),
      Apps.autoConfiguration("PrometheusMetricsExport"),
      Apps.autoConfiguration("CompositeMeterRegistry"),
      Apps.autoConfiguration("CacheMetrics")
    };
    try (var app =
        Apps.builder(properties).sources(Apps.Small.class, Prices.class).sources(boots).run()) {
      for (int i = 0; i < 3; i++) {
        app.getBean(Prices.class).price(1);
        app.getBean(Prices.class).note(1);
      }
      Apps.cache(app, "later").get(1, () -> "one");

      String scrape = app.getBean(PrometheusMeterRegistry.class).scrape();

      assertThat(scrape.lines().filter(line -> line.matches("cache_gets_total.*\"hit\".*")))
          .containsExactlyInAnyOrder(
              hits("notes", "cacheManager", 2),
              hits("prices", "seawall", 2),
              hits("later", "seawall", 0));
      assertThat(scrape).contains("seawall_misses_total{cache=\"later\"} 1.0");
    }
  }

  private static String hits(String cache, String manager, int count) {
    return "cache_gets_total{cache=\"%s\",cache_manager=\"%s\",name=\"%s\",result=\"hit\"} %d.0"
        .formatted(cache, manager, cache, count);
  }
}
