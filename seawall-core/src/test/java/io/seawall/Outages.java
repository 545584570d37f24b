package io.seawall;

import static io.seawall.Fleet.eventually;

import io.seawall.NodeStatus.RedisState;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.Objects;

/** Steps that the tests of faults share. */
final class Outages {
  private Outages() {}

  static void await(RedisState state, Seawall... nodes) {
    for (Seawall node : nodes) {
      eventually().until(() -> node.status().redis(), state::equals);
    }
  }

  /** A cache in which nothing heals with time, so that only the defence under test can. */
  static CacheBuilder<Long, Row> lasting(CacheBuilder<Long, Row> cache) {
    return cache.sourceLag(Duration.ZERO).localTtl(Duration.ofMinutes(10));
  }

  /** A cache whose every read shows what Redis holds. */
  static CacheBuilder<Long, Row> redisOnly(CacheBuilder<Long, Row> cache) {
    return cache.sourceLag(Duration.ZERO).localSize(0);
  }

  static void awaitHitInRedis(GuardedCache<Long, Row> rows, long id) {
    eventually().until(() -> rows.lookup(id).origin(), Origin.REDIS::equals);
  }

  /** The second mark from now shows that the only node has acted on the first. */
  static void awaitInspections(RedisServer server, String mark) {
    for (int i = 0; i < 2; i++) {
      String at = server.text("HGET", mark, "at");
      eventually().until(() -> !Objects.equals(at, server.text("HGET", mark, "at")));
    }
  }
}
