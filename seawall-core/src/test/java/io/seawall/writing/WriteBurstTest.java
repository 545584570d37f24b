package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Many writes at once cost no other entry its life. */
class WriteBurstTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void putsOfMoreKeysThanTheJournalHoldsLastTheirTtl(Deployment deployment) {
    int count = deployment == Deployment.NO_REDIS ? 160_000 : 70_000;
    GuardedCache<Long, Row> cache =
        fleet
            .on(deployment)
            .rows(it -> it.localSize(deployment == Deployment.NO_REDIS ? 200_000 : 0));
    for (long from = 1; from < count; from += 2_000) {
      Fleet.ids(from, from + 1_999).stream()
          .map(id -> cache.putAsync(id, new Row(id, 7)))
          .toList()
          .forEach(CompletableFuture::join);
    }

    fleet.skip(Duration.ofSeconds(7));

    assertThat(cache.getAll(Fleet.ids(1, count)).size()).isEqualTo(count);
    assertThat(fleet.database.queries()).isZero();
  }

  @Test
  void keysWithoutEntriesEvictNothingAndStillHaveTheirLagWindow() {
    RedisServer server = fleet.using(RedisServer.start("--maxmemory-policy", "allkeys-lru"));
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT)).frozen();
    GuardedCache<Long, String> pages =
        fleet.node().cache("pages", Long.class, String.class).localSize(0).build(id -> "");
    Fleet.ids(1, 6_000).stream()
        .map(id -> pages.putAsync(id, "x".repeat(1_000)))
        .toList()
        .forEach(CompletableFuture::join);
    server.call(
        "CONFIG",
        "SET",
        "maxmemory",
        Long.parseLong(server.info("memory").get("used_memory")) * 10 / 7);
    Seawall node = fleet.node();
    GuardedCache<Long, Row> writer = fleet.rows(node, cache -> cache);
    GuardedCache<Long, Row> reader = fleet.rows();
    eventually().until(() -> node.status().redisMemoryLimit() > 0);
    fleet.awaitLog();

    assertThat(writer.invalidateAll(Fleet.ids(1, 50_000))).isTrue();

    assertThat(server.info("stats").get("evicted_keys")).isEqualTo("0");
    // The reader's replica shows the write only after this load.
    fleet.awaitLog();
    reader.get(50_000L);
    Row changed = fleet.database.update(50_000);
    writer.put(49_999L, new Row(49_999, 7));
    fleet.skip(Duration.ofMillis(300));
    reader.invalidate(49_998L);
    reader.get(49_998L);
    fleet.skip(Duration.ofMillis(4_710));
    eventually().until(() -> reader.get(50_000L).equals(changed));
    assertThat(reader.get(49_999L).version()).as("capped by the invalidation").isOne();

    // The repeat leaves the lag window of a later write as it is.
    eventually().until(() -> reader.peek(49_998L) == null);
    writer.get(49_998L);
    Row late = fleet.database.update(49_998);
    fleet.skip(Duration.ofMillis(300));
    assertThat(writer.get(49_998L)).isEqualTo(late);
  }

  @Test
  void aShortOutageInTheMiddleOfThemClearsNothing() {
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node();
    GuardedCache<Long, Row> cache = fleet.rows(node, it -> it.localSize(0));
    cache.get(100_000L);

    link.cut();
    assertThat(cache.invalidateAll(Fleet.ids(1, 60_000))).isFalse();
    link.restore();

    eventually().until(() -> node.status().unsentWrites() == 0);
    assertThat(cache.peek(100_000L)).isNotNull();
  }
}
