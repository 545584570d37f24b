package io.seawall.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SeawallMetricsTest {
  private final MockClock clock = new MockClock();
  private final MeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);

  @AutoClose
  private final Seawall alone =
      Seawall.builder().callers(callers -> callers.identifyBy(() -> null)).build();

  @Test
  void eachLayerIsCountedInCachesBuiltBeforeAndAfter() {
    GuardedCache<Long, String> early = cache(alone, "early");
    new SeawallMetrics(alone).bindTo(registry);
    GuardedCache<Long, String> late = cache(alone, "late");
    // A registry holds what it measures only weakly.
    System.gc();

    for (GuardedCache<Long, String> cache : List.of(early, late)) {
      LongStream.of(1, 1, 1, 1, 2, 0, -1).forEach(cache::get);
      assertThatIllegalStateException().isThrownBy(() -> cache.get(13L));
      String name = cache.name();

      assertThat(value("seawall.hits", "cache", name, "tier", "local")).isEqualTo(3);
      assertThat(value("seawall.rejections", "cache", name, "layer", "valid_keys")).isEqualTo(1);
      assertThat(value("seawall.absent.keys", "cache", name)).isEqualTo(1);
      assertThat(value("seawall.failed.loads", "cache", name)).isEqualTo(1);
      assertThat(value("seawall.loads", "cache", name)).isEqualTo(4);
      assertThat(value("cache.gets", "cache", name, "result", "hit")).isEqualTo(3);
      assertThat(value("cache.gets", "cache", name, "result", "miss")).isEqualTo(4);
      assertThat(value("cache.size", "cache", name)).isEqualTo(3);
    }
  }

  @Test
  void statesAreFollowed() {
    cache(alone, "products");
    new SeawallMetrics(alone).bindTo(registry);
    assertThat(value("seawall.bypassed")).isZero();

    alone.monitor().bypass("products", Duration.ofMinutes(1));
    alone.callers().ban("mallory");
    alone.callers().admit("mallory");

    assertThat(value("seawall.bypassed")).isEqualTo(1);
    assertThat(value("seawall.bans")).isEqualTo(1);
    assertThat(value("seawall.caller.requests", "result", "banned")).isEqualTo(1);
    assertThat(registry.find("seawall.redis.state").meters()).isEmpty();
  }

  @Test
  void redisIsFollowedAndNoTagHoldsAKey() {
    try (RedisServer redis = RedisServer.start("--maxmemory", "64mb");
        Seawall node =
            Seawall.builder()
                .redis(RedisSettings.of(redis.uri()).timeout(Duration.ofSeconds(5)))
                .build()) {
      new SeawallMetrics(node).bindTo(registry);
      var pages = node.cache("pages", String.class, String.class).build(key -> key.repeat(1_000));
      pages.get("secret");
      await().until(() -> value("seawall.redis.memory.limit") == 64 << 20);
      assertThat(value("seawall.largest.value")).isPositive();
      assertThat(value("seawall.redis.state", "state", "up")).isEqualTo(1);

      redis.kill();
      pages.invalidate("secret");

      await().until(() -> value("seawall.redis.state", "state", "down") == 1);
      // Its log record counts too, if it left before the node had noticed.
      assertThat(value("seawall.unsent.writes")).isBetween(1.0, 2.0);
      assertThat(registry.getMeters())
          .noneMatch(meter -> meter.getId().toString().contains("secret"));
      redis.restart();
    }
  }

  @Test
  void closingRemovesItsOwnMetersForGood() {
    registry.counter("cache.gets", "cache", "another provider's");
    SeawallMetrics metrics = new SeawallMetrics(alone);
    metrics.bindTo(registry);
    cache(alone, "before");

    metrics.close();
    cache(alone, "after");

    assertThat(registry.getMeters()).hasSize(1);
  }

  /** Key 0 has no row, and key 13 fails. */
  private static GuardedCache<Long, String> cache(Seawall node, String name) {
    return node.cache(name, Long.class, String.class)
        .validKeys(id -> id >= 0)
        .build(
            id -> {
              if (id == 13) {
                throw new IllegalStateException("unlucky");
              }
              return id == 0 ? null : "row";
            });
  }

  /** As a new scrape would see it. */
  private double value(String name, String... tags) {
    clock.addSeconds(15);
    Measurement first = registry.get(name).tags(tags).meter().measure().iterator().next();
    return first.getValue();
  }
}
