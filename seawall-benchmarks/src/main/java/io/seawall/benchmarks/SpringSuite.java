package io.seawall.benchmarks;

import static io.seawall.benchmarks.Metric.ALLOCATION;
import static io.seawall.benchmarks.Metric.SPEED;

import java.time.Duration;
import java.util.List;

/** Hits on one {@code @Cacheable} method, through Spring's proxy. */
final class SpringSuite {
  private static final Contender STARTER =
      new Contender("Seawall's starter, local hit", AnnotatedSetUps::starter);
  private static final Contender CAFFEINE =
      new Contender("CaffeineCacheManager", AnnotatedSetUps::caffeineManager);
  private static final Contender REDIS =
      new Contender("RedisCacheManager", AnnotatedSetUps::redisManager);

  private SpringSuite() {}

  static Contest contest() {
    return new Contest(
        "Hit on a @Cacheable method, 2 threads",
        2,
        Duration.ofSeconds(4),
        List.of(SPEED, ALLOCATION),
        List.of(STARTER, CAFFEINE, REDIS),
        List.of(
            Target.of("Annotated: speed", STARTER, SPEED).against(CAFFEINE).atLeast(1),
            Target.of("Annotated: speed", STARTER, SPEED).against(REDIS).atLeast(20)));
  }
}
