package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import reactor.core.publisher.Mono;

/** {@link CacheTtl}, as Redis shows it. */
class MethodTtlTest {
  static class Rates {
    @Cacheable("rates")
    public String plain(long id) {
      return "rate";
    }

    @Cacheable("rates")
    @CacheTtl("${rates.brief}")
    public String brief(long id) {
      return "rate";
    }

    @CacheableEach("rates")
    @CacheTtl("5h")
    public Map<Long, String> lasting(List<Long> ids) {
      return Map.of(ids.get(0), "rate");
    }

    @CachePut("rates")
    @CacheTtl("2h")
    public Mono<String> put(long id) {
      return Mono.just("rate");
    }
  }

  @Test
  void aMethodsLifetimeMayBeShorterOrLongerThanItsCaches() {
    String[] fleet =
        Apps.fleet(
            "rates.brief=10m", "seawall.defaults.jitter=0", "seawall.defaults.stale-if-error=0");
    try (var app = Apps.start(Rates.class, fleet)) {
      Rates rates = app.getBean(Rates.class);
      rates.brief(1);
      rates.lasting(List.of(2L));
      rates.put(3).block();
      rates.plain(4);

      String prefix = app.getEnvironment().getProperty("seawall.namespace") + ":rates:";
      Apps.until(
          () ->
              Stream.of(1, 2, 3, 4)
                  .map(id -> minutesLeft(prefix + id))
                  .toList()
                  .equals(List.of(10L, 300L, 120L, 30L)));
    }
  }

  @Test
  void aDurationWithoutItsUnitFailsStartUp() {
    assertThatThrownBy(() -> Apps.start(Rates.class, "rates.brief=60"))
        .hasMessageContainingAll("Rates.brief", "with its unit");
  }

  private static long minutesLeft(String key) {
    return Math.round(Long.parseLong(String.valueOf(Apps.REDIS.call("TTL", key))) / 60.0);
  }
}
