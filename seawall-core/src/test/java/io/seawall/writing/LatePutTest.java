package io.seawall.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** Redis would have refused it. Without Redis, the node has to go by what it has heard. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneThatWasOvertakenIsNotKeptLocallyWhileRedisIsDown(boolean tagged) {
    Seawall node = nodeAt(link.uri());
    var builder = node.cache("codes", Long.class, String.class);
    var codes =
        (IntegratedCache<Long, String>)
            (tagged ? builder.tags((id, code) -> List.of("code")) : builder).build(id -> "newer");
    var other = nodeAt(server.uri()).cache("codes", Long.class, String.class).build(id -> "newer");
    fleet.skip(Duration.ofSeconds(10));
    long began = System.nanoTime();
    other.invalidate(1L);
    fleet.awaitLog();
    link.cut();
    Outages.await(RedisState.DOWN, node);

    codes.putLasting(
        1L, "older", () -> Duration.ofNanos(System.nanoTime() - began).plusMillis(100));
    codes.putLasting(2L, "only here", () -> Duration.ofMillis(100));

    assertThat(List.of(codes.get(1L), codes.get(2L))).containsExactly("newer", "only here");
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
