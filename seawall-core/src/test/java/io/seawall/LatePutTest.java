package io.seawall;

import static io.seawall.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The network delivers a put long after it was sent. */
class LatePutTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = fleet.using(RedisServer.start());
  private final FaultProxy link = fleet.using(FaultProxy.to(server.port()));
  private GuardedCache<Long, Row> slow;
  private GuardedCache<Long, Row> direct;

  @BeforeEach
  void connect() {
    slow = rowsAt(link.uri());
    direct = rowsAt(server.uri());
    // Redis learns the script.
    slow.put(0L, new Row(0, 1));
  }

  @Test
  void itDoesNotReplaceTheValueOfAClearlyLaterWrite() {
    link.holdRequestsFrom(fleet.redisKey(1));
    CompletableFuture<Void> put = slow.putAsync(1L, fleet.database.update(1));
    link.awaitHeld();
    fleet.skip(Duration.ofMillis(250));
    Row newer = fleet.database.update(1);
    direct.put(1L, newer);

    link.release();
    put.join();

    assertThat(direct.get(1L)).isEqualTo(newer);
  }

  /** Nodes whose clocks have fallen behind stamp a put as if it had been under way that long. */
  @Test
  void itIsNotStoredOnceTheTraceOfALaterWriteMayBeGone() {
    direct.get(1L);
    fleet.skip(Duration.ofSeconds(-11));

    slow.put(1L, new Row(1, 7));

    assertThat(direct.get(1L)).isEqualTo(new Row(1, 1));
    eventually().until(() -> direct.peek(1L) == null);
  }

  private GuardedCache<Long, Row> rowsAt(String uri) {
    Seawall node = fleet.node(it -> it.redis(RedisSettings.of(uri).timeout(Fleet.PATIENT)));
    return fleet.rows(node, cache -> cache.localSize(0));
  }
}
