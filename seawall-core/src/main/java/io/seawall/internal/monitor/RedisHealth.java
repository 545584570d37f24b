package io.seawall.internal.monitor;

import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * The memory use and latency of Redis.
 *
 * @param memoryUsed by the primary that is nearest to its limit
 * @param memoryLimit that primary's {@code maxmemory}, or else its machine's memory; zero if
 *     unknown
 * @param latency the slowest round trip of the measurement
 * @param allAnswered false if a shard is down, which behind a proxy shows in no other way
 */
public record RedisHealth(
    long memoryUsed, long memoryLimit, Duration latency, boolean allAnswered) {
  public static final RedisHealth UNKNOWN = new RedisHealth(0, 0, Duration.ZERO, true);
  private static final Script MEMORY = new Script(RedisHealth.class, "memory.lua");

  /** Asks every primary. The future does not fail. */
  public static CompletableFuture<RedisHealth> of(Redis redis, MonitorKeys keys, NodeClock clock) {
    CompletableFuture<RedisHealth> worst = CompletableFuture.completedFuture(UNKNOWN);
    for (Server server : redis.servers()) {
      for (byte[] key : redis.keyOnEachShard(server, keys::probe)) {
        long start = clock.nanos();
        CompletableFuture<RedisHealth> one =
            server
                .run(MEMORY, key)
                .thenApply(
                    reply ->
                        new RedisHealth(
                            reply.number(0),
                            reply.number(1),
                            Duration.ofNanos(clock.nanos() - start),
                            true))
                .exceptionally(failure -> new RedisHealth(0, 0, Duration.ZERO, false));
        worst = worst.thenCombine(one, RedisHealth::orWorse);
      }
    }
    return worst;
  }

  private RedisHealth orWorse(RedisHealth other) {
    RedisHealth fuller = other.fill() > fill() ? other : this;
    RedisHealth slower = other.latency.compareTo(latency) > 0 ? other : this;
    return new RedisHealth(
        fuller.memoryUsed, fuller.memoryLimit, slower.latency, allAnswered && other.allAnswered);
  }

  private double fill() {
    return memoryLimit == 0 ? 0 : (double) memoryUsed / memoryLimit;
  }
}
