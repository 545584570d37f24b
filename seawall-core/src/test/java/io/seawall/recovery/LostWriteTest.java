package io.seawall.recovery;

import static io.seawall.NodeStatus.RedisState.DOWN;
import static io.seawall.NodeStatus.RedisState.UP;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Outages.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A replica takes over that lacks a write. The test puts the old data back, and a new mark. */
class LostWriteTest {
  private enum Write {
    INVALIDATE(rows -> rows.invalidate(1L)),
    CLEAR(GuardedCache::clear);

    private final Consumer<GuardedCache<Long, Row>> action;

    Write(Consumer<GuardedCache<Long, Row>> action) {
      this.action = action;
    }
  }

  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = fleet.using(RedisServer.start());
  private final FaultProxy link = fleet.using(FaultProxy.to(server.port()));
  private final String mark = fleet.namespace + ":#mark:0";
  private final String log = fleet.namespace + ":#log";
  private Object oldEntry;
  private Object oldLog;

  @ParameterizedTest
  @EnumSource
  void aNodeThatHeardOfTheWriteDoesNotGoBackEvenIfTheWriterIsGone(Write write) {
    Seawall reader = nodeAt(link.uri());
    GuardedCache<Long, Row> rows = fleet.rows(reader, Outages::lasting);
    Row next = writeOnANodeThatThenLeaves(rows, write);
    eventually().until(() -> rows.get(1L), next::equals);

    failOver(reader);

    assertThat(rows.get(1L)).isEqualTo(next);
    assertThat(fleet.rows(nodeAt(server.uri()), Outages::redisOnly).lookup(1L))
        .as("mended for all")
        .isEqualTo(new Lookup<>(next, Origin.REDIS, false));
  }

  @ParameterizedTest
  @EnumSource
  void aWriteThatWasOwedForMinutesIsStillRepeated(Write write) {
    Seawall node = nodeAt(link.uri());
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    rows.get(1L);
    replicate();
    cutOff(node);
    Row next = fleet.database.update(1);
    write.action.accept(rows);
    fleet.skip(Duration.ofMinutes(2));
    link.restore();
    fleet.awaitLog();
    Outages.awaitInspections(server, mark);

    failOver(node);

    assertThat(rows.get(1L)).isEqualTo(next);
  }

  /** Minutes pass either during the failover, or between it and a second one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void timeDoesNotEndTheDoubt(boolean twoFailovers) {
    Seawall reader = nodeAt(link.uri());
    GuardedCache<Long, Row> rows = fleet.rows(reader, Outages::redisOnly);
    Row next = writeOnANodeThatThenLeaves(rows, Write.INVALIDATE);
    if (twoFailovers) {
      failOver(reader);
      fleet.skip(Duration.ofMinutes(2));
      Outages.awaitInspections(server, mark);
    } else {
      cutOff(reader);
      fleet.skip(Duration.ofMinutes(2));
    }

    failOver(reader);

    assertThat(rows.get(1L)).isEqualTo(next);
  }

  @Test
  void behindAProxyACopyOfTheRevivedValueGoesWhenTheNodeNotices() {
    Seawall reader =
        fleet.node(
            it -> it.redis(RedisSettings.of(server.uri()).timeout(Fleet.PATIENT).behindProxy()));
    GuardedCache<Long, Row> rows = fleet.rows(reader, Outages::lasting);
    Row next = writeOnANodeThatThenLeaves(rows, Write.INVALIDATE);
    server.call("RESTORE", fleet.redisKey(1), 0, oldEntry, "REPLACE");
    assertThat(rows.get(1L)).isEqualTo(new Row(1, 1));

    server.call("HSET", mark, "term", "the next");

    eventually().until(() -> rows.get(1L), next::equals);
  }

  private Row writeOnANodeThatThenLeaves(GuardedCache<Long, Row> readers, Write write) {
    Seawall writer = nodeAt(server.uri());
    readers.get(1L);
    replicate();
    Row next = fleet.database.update(1);
    write.action.accept(fleet.rows(writer, Outages::lasting));
    fleet.awaitLog();
    fleet.close(writer);
    return next;
  }

  private Seawall nodeAt(String uri) {
    return fleet.node(it -> it.redis(RedisSettings.of(uri).timeout(Fleet.PATIENT)));
  }

  private void cutOff(Seawall node) {
    link.cut();
    await(DOWN, node);
  }

  private void replicate() {
    Outages.awaitInspections(server, mark);
    oldEntry = server.call("DUMP", fleet.redisKey(1));
    oldLog = server.call("DUMP", log);
  }

  private void failOver(Seawall node) {
    cutOff(node);
    server.call("RESTORE", fleet.redisKey(1), 0, oldEntry, "REPLACE");
    server.call("RESTORE", log, 0, oldLog, "REPLACE");
    server.call("HSET", mark, "term", UUID.randomUUID().toString());
    link.restore();
    await(UP, node);
  }
}
