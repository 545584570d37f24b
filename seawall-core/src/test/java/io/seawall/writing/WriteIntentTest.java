package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.SourceChange;
import io.seawall.Transactions.Transaction;
import io.seawall.WriteFuture;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.ManualTransaction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer that dies between its commit and its invalidation leaves no old value. */
class WriteIntentTest {
  /** A step that does not wait for Redis is then sure to get ahead of it. */
  private static final Duration DELAY = Duration.ofMillis(100);

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final ThreadLocal<Transaction> current = new ThreadLocal<>();

  /** Waits inside its change until it is killed. */
  static final class Writer {
    public static void main(String[] arguments) throws Exception {
      ChildJvm.join(arguments[0], arguments[1])
          .cache("rows", Long.class, Row.class)
          .build(id -> null)
          .write(
              1L,
              () -> {
                System.out.println("changing");
                new CountDownLatch(1).await();
              });
    }
  }

  @Test
  void anotherNodeInvalidatesForAWriterThatIsKilledAfterALongChange() throws Exception {
    GuardedCache<Long, Row> reader = fleet.rows();
    Row old = reader.get(1L);
    try (ChildJvm writer =
        new ChildJvm(
            ChildJvm.THIS_JAVA, List.of(), Writer.class, server().uri(), fleet.namespace)) {
      writer.awaitLine("changing");
      long first = lapsesAt();
      eventually().until(() -> lapsesAt() > first + 1_500);
      assertThat(reader.get(1L)).isEqualTo(old);
      database.update(1);
    }
    eventually().until(() -> reader.get(1L).version() == 2);
    eventually().until(() -> intents() == 0);
  }

  @Test
  void aNodeThatStartsLaterInvalidatesBeforeItsFirstRead() {
    FaultProxy link = fleet.throughProxy();
    Seawall dying = fleet.node();
    var writer = (IntegratedCache<Long, Row>) fleet.rows(dying, cache -> cache);
    writer.get(1L);
    writer.intend(List.of(1L)).recorded().join();
    Row changed = database.update(1);
    link.cut();
    fleet.close(dying);
    eventually().until(() -> lapsesAt() < System.currentTimeMillis() - 20);

    // Older intents make the sweep take several round trips.
    server()
        .call(
            "EVAL",
            "for i = 1, 800 do redis.call('ZADD', KEYS[1], 1, i) end",
            1,
            fleet.namespace + ":#intents");
    fleet.throughProxy().delay(Duration.ofMillis(10));

    assertThat(fleet.rows().get(1L)).isEqualTo(changed);
  }

  @Test
  void aTransactionHasOneIntentForAllItsCaches() {
    GuardedCache<Long, Row> rows = fleet.rows();
    GuardedCache<Long, Row> others = others(fleet.node());
    List.of(rows, others).forEach(cache -> cache.getAll(List.of(1L, 2L)));
    FaultProxy link = fleet.throughProxy();
    Seawall dying = fleet.node(node -> node.transactions(current::get));
    var unit = new ManualTransaction(Duration.ofSeconds(6));
    current.set(unit);
    assertThat(fleet.rows(dying, cache -> cache).put(1L, database.update(1))).isFalse();
    others(dying).clear();
    database.update(2);
    assertThat(intents()).isZero();

    link.delay(DELAY);
    unit.prepare();
    assertThat(intents()).isOne();
    link.cut();

    eventually().until(() -> rows.get(1L).version() == 2 && others.get(2L).version() == 2);
    assertThat(rows.get(2L).version()).as("not written").isOne();
    unit.complete(false);
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE", "CLUSTER", "LIKE_TAIR"})
  void aWriteReturnsItsResultAndAFailedOneLeavesTheEntry(Deployment deployment) {
    GuardedCache<Long, Row> cache = fleet.on(deployment).rows();
    Row old = cache.get(1L);
    SourceChange<Row, IOException> failing =
        () -> {
          throw new IOException("refused");
        };

    assertThatThrownBy(() -> cache.write(1L, failing)).isInstanceOf(IOException.class);
    fleet.skip(Duration.ofMinutes(2));
    assertThat(cache.peek(1L).value()).isEqualTo(old);

    Row changed = cache.write(1L, () -> database.update(1));
    assertThat(cache.get(1L)).isEqualTo(changed);
    assertThat(
            cache.writeAll(
                List.of(1L, 2L),
                () -> {
                  database.update(1);
                }))
        .isTrue();
    assertThat(cache.get(1L).version()).isEqualTo(3);
  }

  @Test
  void aBadKeyIsRefusedBeforeTheChange() {
    assertThatThrownBy(() -> fleet.rows().write(null, () -> database.update(1)))
        .hasMessageContaining("key must not be null");
    assertThat(fleet.rows().get(1L).version()).isOne();
  }

  @Test
  void anIntentIsRecordedBeforeTheChangeAndEndedBeforeTheNodeCloses() {
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node();
    link.delay(DELAY);
    fleet.rows(node, cache -> cache).write(1L, () -> assertThat(intents()).isOne());
    fleet.close(node);

    assertThat(intents()).isZero();
  }

  @Test
  void aWriteThatAClosingNodeRefusesIsLeftToTheOthers() throws Exception {
    GuardedCache<Long, Row> reader = fleet.rows();
    reader.get(1L);
    Seawall node = fleet.node(it -> it.transactions(current::get));
    GuardedCache<Long, Row> writer = fleet.rows(node, cache -> cache);
    // The node waits for this transaction, and so keeps its connection.
    var unit = new ManualTransaction(Duration.ofSeconds(1));
    current.set(unit);
    writer.invalidate(2L);
    current.remove();
    List<Future<?>> closing = new ArrayList<>();
    SourceChange<Row, RuntimeException> change =
        () -> {
          closing.add(fleet.start(Executors.callable(() -> fleet.close(node))));
          eventually().until(() -> catchThrowable(() -> writer.peek(3L)) != null);
          return database.update(1);
        };

    assertThatThrownBy(() -> writer.write(1L, change)).hasMessageContaining("closed");
    unit.complete(true);
    closing.get(0).get();

    eventually().until(() -> reader.get(1L).version() == 2);
  }

  /** Else a process could exit while the other nodes still have their local entries. */
  @Test
  void aWriteReturnsOnlyOnceTheLogHasIt() {
    FaultProxy link = fleet.throughProxy();
    GuardedCache<Long, Row> cache = fleet.rows();
    // A write whose script Redis lacks is logged twice.
    cache.invalidate(3L);
    fleet.awaitLog();
    long before = logHead();
    link.delay(DELAY);

    // The second record is sent only when Redis has answered the first.
    cache.invalidateAsync(1L);
    assertThat(cache.invalidate(2L)).isTrue();
    assertThat(logHead()).isEqualTo(before + 2);

    link.delay(Duration.ZERO);
    link.cut();
    WriteFuture unsent = cache.invalidateAsync(1L);
    unsent.join();
    assertThat(List.of(unsent.isAcknowledged(), cache.clear(), cache.put(1L, null)))
        .containsOnly(false);
    link.restore();
    eventually().until(() -> cache.invalidate(1L));
    WriteFuture sent = cache.clearAsync();
    sent.join();
    assertThat(sent.isAcknowledged()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5_000})
  void aTransactionsPutThatWasOvertakenBecomesAnInvalidation(int sourceLag) {
    UnaryOperator<CacheBuilder<Long, Row>> lag =
        cache -> cache.sourceLag(Duration.ofMillis(sourceLag));
    GuardedCache<Long, Row> stalled =
        fleet.rows(fleet.node(node -> node.transactions(current::get)), lag);
    GuardedCache<Long, Row> other = fleet.rows(lag);
    fleet.skip(Duration.ofSeconds(10));
    var unit = new ManualTransaction(Duration.ofSeconds(6));
    current.set(unit);
    stalled.put(1L, database.update(1));
    current.remove();
    Row newer = other.write(1L, () -> database.update(1));
    fleet.awaitLog();
    fleet.skip(Duration.ofSeconds(6));
    if (sourceLag == 0) {
      // Redis would have forgotten the write by now.
      server().call("DEL", fleet.redisKey(1));
    }

    unit.complete(true);

    assertThat(List.of(stalled.get(1L), other.get(1L))).containsOnly(newer);
  }

  private GuardedCache<Long, Row> others(Seawall node) {
    return node.cache("others", Long.class, Row.class).build(database::find);
  }

  private static RedisServer server() {
    return Deployment.standaloneServer();
  }

  private long intents() {
    return (Long) server().call("ZCARD", fleet.namespace + ":#intents");
  }

  private long logHead() {
    return Long.parseLong(server().text("HGET", fleet.namespace + ":#log", "head"));
  }

  private long lapsesAt() {
    String score = "return tonumber(redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2])";
    return (Long) server().call("EVAL", score, 1, fleet.namespace + ":#intents");
  }
}
