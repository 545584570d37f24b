package io.seawall.benchmarks;

import static io.seawall.benchmarks.Metric.ALLOCATION;
import static io.seawall.benchmarks.Metric.REDIS_CPU;
import static io.seawall.benchmarks.Metric.SPEED;

import java.time.Duration;
import java.util.List;

/** Reads that Redis answers, with no local tier. */
final class RedisSuite {
  private static final Contender SEAWALL = new Contender("Seawall", SeawallSetUps::remote);
  private static final Contender JETCACHE =
      new Contender("JetCache on Lettuce with Kryo", JetCacheSetUps::remote);
  private static final Contender REDISSON = new Contender("Redisson map", RedissonSetUps::map);
  private static final Contender SPRING =
      new Contender("Spring Data Redis cache", SpringSetUps::redisCache);

  private RedisSuite() {}

  static Contest manyThreads() {
    return contest(
        "Redis hit, 64 threads",
        64,
        againstTheBest("Speed", SPEED).atLeast(2),
        againstTheBest("Redis CPU per read", REDIS_CPU).atMost(0.5));
  }

  static Contest oneThread() {
    return contest("Redis hit, 1 thread", 1, againstTheBest("Speed", SPEED).atLeast(1));
  }

  private static Target againstTheBest(String claim, Metric metric) {
    return Target.of(claim + ", against the best peer", SEAWALL, metric)
        .against(JETCACHE, REDISSON, SPRING);
  }

  private static Contest contest(String title, int threads, Target... targets) {
    return new Contest(
        title,
        threads,
        Duration.ofSeconds(4),
        List.of(SPEED, REDIS_CPU, ALLOCATION),
        List.of(SEAWALL, JETCACHE, REDISSON, SPRING),
        List.of(targets));
  }
}
