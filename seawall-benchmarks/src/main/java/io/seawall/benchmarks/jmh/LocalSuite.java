package io.seawall.benchmarks.jmh;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.SPEED;

import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Target;
import java.util.List;

/** Reads that a node's memory answers. */
final class LocalSuite {
  private static final Entrant RECORD =
      new Entrant("Seawall, immutable record", SeawallSetUps::localRecord);
  private static final Entrant BEAN =
      new Entrant("Seawall, mutable bean, copied", SeawallSetUps::localBean);
  private static final Entrant CAFFEINE =
      new Entrant("Caffeine with expiry and statistics", CaffeineSetUps::withExpiryAndStatistics);
  private static final Entrant JETCACHE =
      new Entrant("JetCache, two levels", JetCacheSetUps::twoLevels);
  private static final Entrant REDISSON =
      new Entrant("Redisson local cached map", RedissonSetUps::localCachedMap);

  private LocalSuite() {}

  static Contest<Entrant> contest() {
    return new Contest<>(
        "local",
        "Local hit, 2 threads",
        List.of(SPEED, ALLOCATION),
        List.of(RECORD, BEAN, CAFFEINE, JETCACHE, REDISSON),
        List.of(
            // Background threads count too. The smallest object in one read of 150 would break
            // this.
            Target.of("Immutable: no allocation", RECORD, ALLOCATION).atMost(0.1),
            Target.of("Immutable: speed", RECORD, SPEED).against(JETCACHE, REDISSON).atLeast(3.5),
            Target.of("Immutable: speed", RECORD, SPEED).against(CAFFEINE),
            Target.of("Mutable: speed", BEAN, SPEED).against(JETCACHE, REDISSON).atLeast(2.5)));
  }
}
