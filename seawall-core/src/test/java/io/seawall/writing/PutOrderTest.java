package io.seawall.writing;

import static io.seawall.testing.Pauses.pausable;
import static io.seawall.testing.Pauses.pausingIn;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Internals;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A node orders a put against its own other writes exactly, however close they are. */
class PutOrderTest {
  /** Most rounds take less than a millisecond, and each begins at another point within one. */
  private static final int ROUNDS = 200;

  enum Write {
    INVALIDATE,
    CLEAR,
    TAG
  }

  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;
  private final AtomicReference<Runnable> pause = new AtomicReference<>(() -> {});
  private Seawall node;
  private IntegratedCache<Long, Row> rows;

  /**
   * The other write may come within microseconds of the start.
   *
   * <pre>
   * this thread    begins, commits row 2 ........................ would put row 2
   * other thread                          commits row 3, writes
   * </pre>
   */
  @ParameterizedTest
  @CsvSource({
    "NO_REDIS, INVALIDATE",
    "NO_REDIS, CLEAR",
    "NO_REDIS, TAG",
    "STANDALONE, INVALIDATE",
    "STANDALONE, CLEAR",
    "STANDALONE, TAG"
  })
  void aWriteJustAfterItsStartOvertakesIt(Deployment deployment, Write write) {
    start(deployment, write);
    for (int i = 0; i < ROUNDS; i++) {
      Supplier<Duration> age = stopwatch();
      Row older = database.update(1);
      Row newer = database.update(1);
      make(write);
      rows.putLasting(1L, older, age);

      assertThat(rows.get(1L)).isEqualTo(newer);
    }
  }

  @ParameterizedTest
  @CsvSource({"NO_REDIS, INVALIDATE", "NO_REDIS, CLEAR", "NO_REDIS, TAG"})
  void aWriteJustBeforeItsStartDoesNot(Deployment deployment, Write write) {
    start(deployment, write);
    for (int i = 0; i < ROUNDS; i++) {
      make(write);
      fleet.skip(Duration.ofMillis(1));
      Row put = new Row(1, 1_000 + i);
      rows.putLasting(1L, put, () -> Duration.ofMillis(1));

      assertThat(rows.get(1L)).isEqualTo(put);
    }
  }

  /** The two writes have almost the same time in Redis, but the log tells that there were two. */
  @ParameterizedTest
  @EnumSource(names = {"INVALIDATE", "TAG"})
  void itsNodesEarlierWriteDoesNotHideAnotherNodes(Write write) {
    start(Deployment.STANDALONE, write);
    Seawall otherNode = fleet.node();
    GuardedCache<Long, Row> other = fleet.rows(otherNode, it -> it);
    // Each poll of the log improves a node's reading of Redis's clock.
    IntStream.range(0, 10).forEach(poll -> fleet.awaitLog());
    for (int i = 0; i < ROUNDS / 10; i++) {
      make(write);
      Supplier<Duration> age = stopwatch();
      Row older = database.update(1);
      Row newer = database.update(1);
      make(write, otherNode, other);
      fleet.awaitLog();
      rows.putLasting(1L, older, age);

      assertThat(rows.get(1L)).isEqualTo(newer);
    }
  }

  /**
   * Redis takes the second invalidation for the first, since they have almost the same time.
   *
   * <pre>
   * this thread    invalidates, begins, commits row 2, finds no write ............... sends row 2
   * other thread                                          commits row 3, invalidates
   * </pre>
   */
  @Test
  void aWriteThatIsSentBeforeItOvertakesIt() throws Exception {
    Gate sending = new Gate();
    fleet.on(Deployment.STANDALONE).frozen();
    NodeClock clock = pausingIn(RedisStore.class, "put", sending, fleet.lead());
    rows =
        (IntegratedCache<Long, Row>)
            fleet.rows(fleet.node(it -> Internals.withClock(it, clock)), it -> it);
    // A put that finds its script missing is checked once more.
    rows.put(2L, new Row(2, 1));
    rows.invalidate(1L);
    fleet.skip(Duration.ofMillis(1));
    Row older = database.update(1);
    var put =
        pausable(
            () -> {
              rows.putLasting(1L, older, () -> Duration.ofNanos(1));
              // The frozen clock wavers, and may have made it an invalidation at once.
              sending.pass();
            });
    sending.awaitArrival();

    Row newer = database.update(1);
    rows.invalidate(1L);
    sending.open();
    put.get();

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  /** As when the garbage collector stops its thread just after the call has begun. */
  @Test
  void aPauseInTheCallDoesNotHideAWrite() {
    start(Deployment.NO_REDIS, Write.INVALIDATE);
    Supplier<Duration> age = stopwatch();
    Row older = database.update(1);
    Row newer = database.update(1);
    make(Write.INVALIDATE);
    pause.set(
        () -> {
          Supplier<Duration> paused = stopwatch();
          Fleet.eventually().until(() -> paused.get().toMillis() > 20);
        });

    rows.putLasting(1L, older, age);

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  private void start(Deployment deployment, Write write) {
    node =
        fleet
            .on(deployment)
            .node(
                it ->
                    it.transactions(
                        () -> {
                          pause.getAndSet(() -> {}).run();
                          return null;
                        }));
    rows =
        (IntegratedCache<Long, Row>)
            fleet.rows(node, it -> write == Write.TAG ? TagTest.tagged(it) : it);
  }

  private void make(Write write) {
    make(write, node, rows);
  }

  private static void make(Write write, Seawall node, GuardedCache<Long, Row> rows) {
    switch (write) {
      case INVALIDATE -> rows.invalidate(1L);
      case CLEAR -> rows.clear();
      case TAG -> node.invalidateTags(List.of("odd"));
    }
  }

  private static Supplier<Duration> stopwatch() {
    long start = System.nanoTime();
    return () -> Duration.ofNanos(System.nanoTime() - start);
  }
}
