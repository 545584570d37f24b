package io.seawall.benchmarks;

import static io.seawall.benchmarks.Metric.ALLOCATION;
import static io.seawall.benchmarks.Metric.SPEED;

import java.time.Duration;
import java.util.List;

/** Reads that a node's memory answers. */
final class LocalSuite {
  private static final Contender RECORD =
      new Contender("Seawall, immutable record", SeawallSetUps::localRecord);
  private static final Contender BEAN =
      new Contender("Seawall, mutable bean, copied", SeawallSetUps::localBean);
  private static final Contender CAFFEINE =
      new Contender("Caffeine with expiry and statistics", CaffeineSetUps::withExpiryAndStatistics);
  private static final Contender JETCACHE =
      new Contender("JetCache, two levels", JetCacheSetUps::twoLevels);
  private static final Contender REDISSON =
      new Contender("Redisson local cached map", RedissonSetUps::localCachedMap);

  private LocalSuite() {}

  static Contest contest() {
    return new Contest(
        "Local hit, 2 threads",
        2,
        Duration.ofSeconds(3),
        List.of(SPEED, ALLOCATION),
        List.of(RECORD, BEAN, CAFFEINE, JETCACHE, REDISSON),
        List.of(
            // Background threads count too. The smallest object in one read of 150 would break
            // this.
            Target.of("Immutable: no allocation", RECORD, ALLOCATION).atMost(0.1),
            Target.of("Immutable: speed", RECORD, SPEED).against(JETCACHE).atLeast(10),
            Target.of("Immutable: speed", RECORD, SPEED).against(CAFFEINE).atLeast(1.5),
            Target.of("Mutable: speed", BEAN, SPEED).against(JETCACHE).atLeast(4)));
  }
}
