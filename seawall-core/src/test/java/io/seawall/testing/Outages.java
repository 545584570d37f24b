package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.Objects;

/** Steps that the tests of faults share. */
public final class Outages {
  private Outages() {}

  public static void await(RedisState state, Seawall... nodes) {
    for (Seawall node : nodes) {
      eventually().until(() -> node.status().redis(), state::equals);
    }
  }

  /** A cache in which nothing heals with time, so that only the defence under test can. */
  public static CacheBuilder<Long, Row> lasting(CacheBuilder<Long, Row> cache) {
    return cache.sourceLag(Duration.ZERO).localTtl(Duration.ofMinutes(10));
  }

  /** A cache whose every read shows what Redis holds. */
  public static CacheBuilder<Long, Row> redisOnly(CacheBuilder<Long, Row> cache) {
    return cache.sourceLag(Duration.ZERO).localSize(0);
  }

  public static void awaitHitInRedis(GuardedCache<Long, Row> rows, long id) {
    eventually().until(() -> rows.lookup(id).origin(), Origin.REDIS::equals);
  }

  /** The second mark from now shows that the only node has acted on the first. */
  public static void awaitInspections(RedisServer server, String mark) {
    for (int i = 0; i < 2; i++) {
      String at = server.text("HGET", mark, "at");
      eventually().until(() -> !Objects.equals(at, server.text("HGET", mark, "at")));
    }
  }
}
