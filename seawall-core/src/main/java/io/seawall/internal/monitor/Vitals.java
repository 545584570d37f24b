package io.seawall.internal.monitor;

import io.seawall.internal.model.NodeClock;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * How Redis is doing.
 *
 * @param memoryUsed by the primary that is nearest to its limit
 * @param memoryLimit that primary's {@code maxmemory}, or else its machine's memory; zero if
 *     unknown
 * @param latency the slowest round trip of the measurement
 * @param allAnswered false if a shard is down, which behind a proxy shows in no other way
 */
public record Vitals(long memoryUsed, long memoryLimit, Duration latency, boolean allAnswered) {
  public static final Vitals UNKNOWN = new Vitals(0, 0, Duration.ZERO, true);
  private static final Script MEMORY = new Script(Vitals.class, "memory.lua");

  /** Asks every primary. The future does not fail. */
  public static CompletableFuture<Vitals> of(Redis redis, MonitorKeys keys, NodeClock clock) {
    CompletableFuture<Vitals> worst = CompletableFuture.completedFuture(UNKNOWN);
    for (Server server : redis.servers()) {
      for (byte[] key : redis.keyOnEachShard(server, keys::probe)) {
        long start = clock.nanos();
        CompletableFuture<Vitals> one =
            server
                .run(MEMORY, key)
                .thenApply(
                    reply ->
                        new Vitals(
                            reply.number(0),
                            reply.number(1),
                            Duration.ofNanos(clock.nanos() - start),
                            true))
                .exceptionally(failure -> new Vitals(0, 0, Duration.ZERO, false));
        worst = worst.thenCombine(one, Vitals::orWorse);
      }
    }
    return worst;
  }

  private Vitals orWorse(Vitals other) {
    Vitals fuller = other.fill() > fill() ? other : this;
    Vitals slower = other.latency.compareTo(latency) > 0 ? other : this;
    return new Vitals(
        fuller.memoryUsed, fuller.memoryLimit, slower.latency, allAnswered && other.allAnswered);
  }

  private double fill() {
    return memoryLimit == 0 ? 0 : (double) memoryUsed / memoryLimit;
  }
}
