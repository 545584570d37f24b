package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;

class ReadsPrimaryTest {
  @Test
  void whatIsLoadedAfterAWriteOutlivesTheLagUnlessItsCacheOptsOut() {
    String[] fleet =
        Apps.fleet(
            "seawall.defaults.ttl=10h",
            "seawall.defaults.source-lag=10m",
            "seawall.defaults.reads-primary=true",
            "seawall.caches.replicated.reads-primary=false");
    try (var app = Apps.builder(fleet).sources(Apps.Small.class).run()) {
      for (String name : List.of("primary", "replicated")) {
        Cache cache = Apps.cache(app, name);
        cache.evict(1L);
        cache.get(1L, () -> "row");
        Apps.until(() -> Apps.guarded(app, name).peek(1L) != null);
      }
      String namespace = app.getEnvironment().getProperty("seawall.namespace");

      Apps.until(() -> timeInRedis(namespace + ":primary:1").toHours() > 5);
      assertThat(timeInRedis(namespace + ":replicated:1")).isLessThan(Duration.ofHours(1));
    }
  }

  private static Duration timeInRedis(String key) {
    return Duration.ofSeconds((Long) Apps.REDIS.call("TTL", key));
  }
}
