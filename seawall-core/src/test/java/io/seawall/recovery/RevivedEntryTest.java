package io.seawall.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.lab.RedisServer;
import io.seawall.lab.RestrictedEndpoint;
import io.seawall.testing.Fleet;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RevivedEntryTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  /**
   * The old bytes return while the connection stays open, as they do when a hidden shard restarts.
   */
  @Test
  void behindAProxyAWriterNeverReadsWhatItHasInvalidated() {
    RestrictedEndpoint proxy = fleet.using(RestrictedEndpoint.start());
    RedisServer shard = proxy.shards().primaries().get(0);
    GuardedCache<Long, Row> cache =
        fleet
            .on(() -> RedisSettings.of(proxy.uri()).timeout(Fleet.PATIENT))
            .rows(CacheBuilder::strict);
    cache.get(1L);
    Object old = shard.call("GET", fleet.redisKey(1));
    fleet.skip(Duration.ofSeconds(1));
    Row updated = fleet.database.update(1);
    cache.invalidate(1L);

    shard.call("SET", fleet.redisKey(1), old);
    assertThat(cache.get(1L)).isEqualTo(updated);
  }
}
