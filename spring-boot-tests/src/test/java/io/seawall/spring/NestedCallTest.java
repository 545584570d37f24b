package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import reactor.core.publisher.Mono;

/** A reactive method calls another from an operator that runs on Reactor's threads. */
class NestedCallTest {
  static class Rows {
    @Cacheable("rows")
    public Mono<String> row(long id) {
      return id < 0 ? Mono.error(new IOException("The database is away")) : Mono.just("row " + id);
    }
  }

  static class Pages {
    private final Rows rows;

    Pages(Rows rows) {
      this.rows = rows;
    }

    @Cacheable("pages")
    public Mono<String> page(long id) {
      return Mono.delay(Duration.ofMillis(1)).flatMap(tick -> rows.row(id)).map("page of "::concat);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Import({Rows.class, Pages.class})
  static class Beans {
    @Bean
    SeawallCacheCustomizer<Long, String> standIn() {
      return new SeawallCacheCustomizer<>("rows", cache -> cache.fallback(id -> "nothing"));
    }
  }

  @Test
  void theInnerCallBorrowsTheOuterOnesPermit() {
    String[] settings =
        Apps.fleet(
            "seawall.sources.default.max-concurrent-loads=1", "seawall.caches.rows.max-wait=2s");
    try (var app = Apps.start(Beans.class, settings)) {
      assertThat(app.getBean(Pages.class).page(1).block()).isEqualTo("page of row 1");
      assertThat(Apps.cache(app, "pages").get(1L)).isNotNull();
    }
  }

  @Test
  void whatWasComputedFromAFallbackIsNotStored() {
    try (var app = Apps.start(Beans.class, Apps.fleet())) {
      assertThat(app.getBean(Pages.class).page(-1).block()).isEqualTo("page of nothing");
      assertThat(Apps.cache(app, "pages").get(-1L)).isNull();
    }
  }
}
