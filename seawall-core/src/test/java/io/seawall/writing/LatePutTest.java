package io.seawall.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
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
    slow = fleet.rows(nodeAt(link.uri()), cache -> cache);
    direct = fleet.rows(nodeAt(server.uri()), cache -> cache.localSize(0));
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
    assertThat(slow.get(1L)).as("on its own node").isEqualTo(newer);
  }

  /** Both late writes are stamped 5 s ago, as if they had been under way that long. */
  @Test
  void anInvalidationThatIsLateTooDoesNotClearItsWay() {
    Row older = fleet.database.update(1);
    Row newer = fleet.database.update(1);
    direct.put(1L, newer);
    fleet.skip(Duration.ofSeconds(-5));

    slow.invalidate(1L);
    slow.put(1L, older);

    assertThat(direct.get(1L)).isEqualTo(newer);
  }

  @Test
  void aWriteFromBeforeTheClockWasSetBackRefusesOnePutAtMost() {
    fleet.skip(Duration.ofHours(1));
    direct.invalidate(1L);
    fleet.skip(Duration.ofHours(-1));
    slow.put(1L, new Row(1, 7));

    slow.put(1L, new Row(1, 8));

    assertThat(direct.get(1L)).isEqualTo(new Row(1, 8));
  }

  /** Nodes whose clocks have fallen behind stamp a put as if it had been under way that long. */
  @Test
  void itIsNotStoredOnceTheTraceOfALaterWriteMayBeGone() {
    direct.get(1L);
    fleet.skip(Duration.ofSeconds(-11));

    slow.put(1L, new Row(1, 7));

    assertThat(direct.peek(1L)).isNull();
    assertThat(slow.peek(1L)).isNull();
  }

  private Seawall nodeAt(String uri) {
    return fleet.node(it -> it.redis(RedisSettings.of(uri).timeout(Fleet.PATIENT)));
  }
}
