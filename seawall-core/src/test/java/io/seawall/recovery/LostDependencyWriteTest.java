package io.seawall.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Behind a proxy, old entries can come back together with the stamps that they match. The writer
 * must not read them while it has yet to notice the failover.
 */
class LostDependencyWriteTest {
  private static final String COPY_ENTRIES =
      """
      for _, key in ipairs(redis.call('KEYS', '*')) do
        if redis.call('TYPE', key).ok == 'string' then
          redis.call('HSET', 'copy', key, redis.call('GET', key))
        end
      end
      """;
  private static final String RESTORE_ENTRIES =
      """
      for _, key in ipairs(redis.call('HKEYS', 'copy')) do
        redis.call('SET', key, redis.call('HGET', 'copy', key))
      end
      """;

  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = fleet.using(RedisServer.start());
  private final Seawall node =
      fleet.node(
          it -> it.redis(RedisSettings.of(server.uri()).timeout(Fleet.PATIENT).behindProxy()));

  @Test
  void aWriteOfATagHolds() {
    var rows = fleet.rows(node, it -> Outages.redisOnly(it).tags((id, row) -> List.of("all")));

    assertHolds(rows, () -> node.invalidateTag("all"));
  }

  @Test
  void aWriteOfAKeyThatLoadersHaveReadHolds() {
    var rows = fleet.rows(node, Outages::redisOnly);

    assertHolds(dependingOn(dependingOn(rows, "sections"), "pages"), () -> rows.invalidate(1L));
  }

  private GuardedCache<Long, Row> dependingOn(GuardedCache<Long, Row> parts, String name) {
    return Outages.redisOnly(node.cache(name, Long.class, Row.class))
        .dependsOnReads()
        .build(id -> parts.get(id));
  }

  private void assertHolds(GuardedCache<Long, Row> cache, Runnable write) {
    Outages.awaitHitInRedis(cache, 1);
    server.call("EVAL", COPY_ENTRIES, 0);
    // The stored entry must be clearly older than the write.
    long stored = System.nanoTime();
    Fleet.eventually().until(() -> Duration.ofNanos(System.nanoTime() - stored).toMillis() > 20);
    Row next = fleet.database.update(1);
    write.run();

    server.call("EVAL", RESTORE_ENTRIES, 0);

    assertThat(cache.get(1L)).isEqualTo(next);
    Outages.awaitHitInRedis(cache, 1);
    assertThat(cache.get(1L)).isEqualTo(next);
  }
}
