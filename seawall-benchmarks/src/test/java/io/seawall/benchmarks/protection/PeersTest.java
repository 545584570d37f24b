package io.seawall.benchmarks.protection;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.cli.contender.CacheAside;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.Redis;
import io.seawall.cli.drill.Row;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.storm.Storms;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A peer that was wired wrongly would lose every storm, and flatter Seawall. */
@Timeout(60)
class PeersTest {
  private static final String KEY = "product-1";

  private final AtomicLong loads = new AtomicLong();

  static List<Contender> peers() {
    return Protection.peers(Storms.brief().get(0));
  }

  @ParameterizedTest
  @MethodSource("peers")
  void nodesShareALoadThatExpiresAndFollowAnInvalidation(Contender peer) throws Exception {
    try (RedisServer redis = RedisServer.start();
        Contender.Node one = peer.start(setup(redis));
        Contender.Node other = peer.start(setup(redis))) {
      assertThat(one.get(KEY).version()).isEqualTo(1);
      // Some peers store a value, or set its life, without waiting for Redis.
      while (!redis.info("keyspace").getOrDefault("db0", "").contains("keys=1,expires=1")) {
        Thread.sleep(5);
      }
      assertThat(other.get(KEY).version()).isEqualTo(1);

      one.invalidate(KEY);
      while (other.get(KEY).version() == 1) {
        Thread.sleep(5);
      }
      assertThat(loads).hasValue(2);
    }
  }

  @Test
  void aStormThatOutlastsItsLimitIsCutOff() throws InterruptedException {
    Storm storm = new Bounded(Storms.brief().get(0), Duration.ofMillis(100));
    try (Database database = Database.embedded()) {
      StormResult result =
          new Drill(Redis.ownServers(), database, step -> {}).run(storm, List.of(new CacheAside()));
      assertThat(Score.of(result.runs().get(0), 0).finished()).isFalse();
    }
  }

  private Contender.Setup setup(RedisServer redis) {
    return new Contender.Setup(
        redis.uri(),
        Duration.ofSeconds(10),
        "peers",
        Duration.ofMinutes(10),
        List.of(KEY),
        key -> new Row(key, loads.incrementAndGet(), "payload"));
  }
}
