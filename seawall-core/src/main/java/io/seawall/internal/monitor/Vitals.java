package io.seawall.internal.monitor;

import io.seawall.internal.model.Futures;
import io.seawall.internal.model.NodeClock;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Server;
import java.time.Duration;

/**
 * How Redis is doing.
 *
 * @param memoryUsed by the primary that is nearest to its limit
 * @param memoryLimit that primary's {@code maxmemory}, or else its machine's memory; zero if
 *     unknown
 * @param latency the slowest round trip of the measurement
 */
public record Vitals(long memoryUsed, long memoryLimit, Duration latency) {
  public static final Vitals UNKNOWN = new Vitals(0, 0, Duration.ZERO);
  private static final Script MEMORY = new Script(Vitals.class, "memory.lua");

  /** Asks each primary in turn, and blocks meanwhile. */
  public static Vitals of(Redis redis, MonitorKeys keys, NodeClock clock) {
    Vitals worst = UNKNOWN;
    for (Server server : redis.servers()) {
      for (byte[] key : redis.keyOnEachShard(server, keys::probe)) {
        long start = clock.nanos();
        Vitals one =
            Futures.resultOrNull(
                server
                    .run(MEMORY, key)
                    .thenApply(
                        reply ->
                            new Vitals(
                                reply.number(0),
                                reply.number(1),
                                Duration.ofNanos(clock.nanos() - start))));
        worst = one == null ? worst : worst.orWorse(one);
      }
    }
    return worst;
  }

  private Vitals orWorse(Vitals other) {
    Vitals fuller = other.fill() > fill() ? other : this;
    Vitals slower = other.latency.compareTo(latency) > 0 ? other : this;
    return new Vitals(fuller.memoryUsed, fuller.memoryLimit, slower.latency);
  }

  private double fill() {
    return memoryLimit == 0 ? 0 : (double) memoryUsed / memoryLimit;
  }
}
