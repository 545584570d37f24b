package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.CallbackThreads;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A framework's put is kept for its whole ttl, unless another write raced with it. */
class LastingPutTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);

  private IntegratedCache<Long, Object> codes() {
    return codes(fleet.node());
  }

  private static IntegratedCache<Long, Object> codes(Seawall node) {
    return (IntegratedCache<Long, Object>)
        node.cache("codes", Long.class, Object.class).ttl(ofMinutes(10)).build(id -> "lost");
  }

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void itOutlivesEarlierWritesJitterAndRefreshAhead(Deployment deployment) {
    fleet.on(deployment);
    IntegratedCache<Long, Object> a = codes();
    Object unencodable = new Thread();
    a.clear();
    a.invalidate(2L);
    for (Object value : List.of("first", "second")) {
      a.putLasting(1L, value, () -> Duration.ZERO);
    }
    a.putLasting(2L, unencodable, () -> Duration.ZERO);

    fleet.skip(ofSeconds(590));
    fleet.awaitLog();
    assertThat(List.of(a.get(1L), a.get(2L))).containsExactly("second", unencodable);

    fleet.skip(ofSeconds(11));
    assertThat(List.of(a.get(1L), a.get(2L))).containsOnly("lost");
  }

  @Test
  void aWriteThatEndedBeforeItBeganIsNoRace() {
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = codes();
    fleet.awaitLog();
    a.putLasting(1L, "first", () -> ofMillis(1));
    fleet.skip(ofSeconds(2));
    b.putLasting(1L, "second", () -> ofSeconds(1));

    fleet.skip(ofMinutes(5));

    assertThat(b.get(1L)).isEqualTo("second");
  }

  /**
   *
   *
   * <pre>
   * a   commits "older" ................................ puts it
   * b                    commits "newer", puts it
   * </pre>
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWriteWhileItWasBeingMadeTurnsItIntoAnInvalidation(boolean sameNode) {
    fleet.on(sameNode ? Deployment.NO_REDIS : Deployment.STANDALONE);
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = sameNode ? a : codes();
    fleet.awaitLog();
    b.putLasting(1L, "newer", () -> ofMillis(1));
    a.putLasting(1L, "older", () -> ofSeconds(1));

    assertThat(a.get(1L)).isEqualTo("lost");
  }

  /**
   *
   *
   * <pre>
   * a   invalidates, and is held up before it keeps its value ......... would keep it
   * b                                               writes the key
   * </pre>
   */
  @Test
  void aValueThatStaysOnItsNodeGivesWayToAnotherNodesLaterWrite() {
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = codes();
    Semaphore callbacks = CallbackThreads.occupy(a);
    CompletableFuture<Void> put = a.putLastingAsync(1L, new Thread(), () -> Duration.ZERO);
    eventually()
        .until(
            () ->
                Deployment.standaloneServer()
                    .call("EXISTS", fleet.namespace + ":codes:1")
                    .equals(1L));

    b.putLasting(1L, "newer", () -> Duration.ZERO);
    fleet.awaitLog();
    callbacks.release(1_000);
    put.join();

    assertThat(a.get(1L)).isEqualTo("newer");
  }

  /** As above, with the other write just after the start, or longer ago than Redis remembers. */
  @ParameterizedTest
  @CsvSource({
    "NO_REDIS, 0",
    "NO_REDIS, 7",
    "NO_REDIS, 70",
    "STANDALONE, 0",
    "STANDALONE, 7",
    "STANDALONE, 70"
  })
  void itDoesNotMatterWhenTheOtherWriteCame(Deployment deployment, int secondsAgo) {
    fleet.on(deployment).frozen();
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = deployment == Deployment.NO_REDIS ? a : codes();
    fleet.skip(ofSeconds(1));
    fleet.awaitLog();

    b.invalidate(1L);
    fleet.awaitLog();
    fleet.skip(ofSeconds(secondsAgo));
    if (secondsAgo > 10) {
      Deployment.standaloneServer().call("DEL", fleet.namespace + ":codes:1");
    }
    a.putLasting(1L, "older", () -> ofSeconds(secondsAgo).plusMillis(4));

    assertThat(a.get(1L)).isEqualTo("lost");
  }

  /**
   * The other node's clock is behind, so its later write carries the time at which the put began.
   */
  @Test
  void aWriteWithinTheErrorOfTheClocksOvertakesAPut() {
    var rows = (IntegratedCache<Long, Row>) fleet.on(Deployment.STANDALONE).frozen().rows();
    fleet.skip(Duration.ofMinutes(1));
    rows.get(1L);
    rows.invalidate(2L);
    String copyTimeOfWrite =
        "redis.call('SETRANGE', KEYS[1], 10, redis.call('GETRANGE', KEYS[2], 10, 17))";
    Deployment.standaloneServer()
        .call("EVAL", copyTimeOfWrite, 2, fleet.redisKey(1), fleet.redisKey(2));

    rows.putLasting(1L, new Row(1, 7), () -> Duration.ofNanos(1));

    assertThat(rows.peek(1L)).isNull();
  }

  @Test
  void itIsOvertakenEvenIfRedisHasEvictedTheOtherWrite() {
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = codes();
    fleet.skip(ofSeconds(5));
    b.putLasting(1L, "newer", () -> Duration.ZERO);
    fleet.awaitLog();
    Deployment.standaloneServer().call("DEL", fleet.namespace + ":codes:1");

    a.putLasting(1L, "older", () -> ofSeconds(3));

    assertThat(a.get(1L)).isEqualTo("lost");
  }

  @Test
  void aValueThatStaysOnItsNodeIsOvertakenByAnotherNodesWriteToo() {
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = codes();
    fleet.skip(ofSeconds(2));

    b.invalidate(1L);
    fleet.awaitLog();
    a.putLasting(1L, new Thread(), () -> ofSeconds(1));

    assertThat(a.get(1L)).isEqualTo("lost");
  }

  /**
   * A transaction's own clear is no race for its put, and does not hide one.
   *
   * <pre>
   * transaction   clears, puts "older", commits ........................ clears, puts "older"
   * other                                        commits, invalidates
   * </pre>
   */
  @ParameterizedTest
  @CsvSource({"nothing, older", "invalidate, lost", "clear, lost"})
  void itsOwnClearChangesNothing(String race, String expected) {
    List<Consumer<Boolean>> atCommit = new ArrayList<>();
    Transaction transaction =
        new Transaction() {
          @Override
          public boolean isReadOnly() {
            return false;
          }

          @Override
          public Duration age() {
            return ofSeconds(1);
          }

          @Override
          public void afterCompletion(Consumer<Boolean> action) {
            atCommit.add(action);
          }
        };
    AtomicReference<Transaction> current = new AtomicReference<>(transaction);
    IntegratedCache<Long, Object> a = codes(fleet.node(node -> node.transactions(current::get)));
    IntegratedCache<Long, Object> b = codes();
    fleet.skip(ofSeconds(2));

    a.clear();
    a.putLasting(1L, "older", () -> Duration.ZERO);
    current.set(null);
    b.invalidate(race.equals("invalidate") ? 1L : 2L);
    if (race.equals("clear")) {
      a.clear();
    }
    atCommit.forEach(action -> action.accept(true));

    assertThat(a.get(1L)).isEqualTo(expected);
  }

  @Test
  void itsOwnClearDoesNotHideOneThatTheNodeHasForgotten() {
    fleet.on(Deployment.NO_REDIS);
    IntegratedCache<Long, Object> a = codes();
    fleet.skip(ofMinutes(1));
    a.clear();
    fleet.skip(ofSeconds(70));
    a.invalidateAll(Fleet.ids(2, 1_000));

    a.clearAndPutLasting(1L, "older", () -> ofSeconds(100), List.of());

    assertThat(a.get(1L)).isEqualTo("lost");
  }

  @Test
  void putIfAbsentLastsTooAndWritesNothingAfterItsFill() {
    IntegratedCache<Long, Object> a = codes();
    IntegratedCache<Long, Object> b = codes();
    a.invalidate(1L);
    fleet.awaitLog();

    assertThat(a.putIfAbsent(1L, "first")).isNull();

    // A second step could undo an invalidation by someone who has already read the value.
    assertThat(a.stats().writes()).isOne();
    fleet.skip(ofSeconds(590));
    assertThat(b.putIfAbsent(1L, "second").value()).isEqualTo("first");
    assertThat(a.get(1L)).isEqualTo("first");
  }

  @Test
  void putIfAbsentHasOneWinnerAfterAWriteOfItsTagOnANodeThatHasRunForLong() {
    Seawall node = fleet.node();
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofDays(1));
    node.invalidateTag("odd");
    fleet.skip(ofSeconds(10));
    fleet.awaitLog();

    assertThat(rows.putIfAbsent(1L, new Row(1, 7))).isNull();
    assertThat(rows.putIfAbsent(1L, new Row(1, 8)))
        .extracting(Lookup::value)
        .isEqualTo(new Row(1, 7));
  }

  @Test
  void putIfAbsentTellsTheFilters() {
    List<GuardedCache<Long, String>> nodes =
        Stream.generate(
                () ->
                    fleet
                        .node()
                        .cache("tokens", Long.class, String.class)
                        .filter(1_000, Stream::empty)
                        .build(id -> null))
            .limit(2)
            .toList();
    nodes.forEach(node -> node.ready().join());

    LongStream.range(0, 100)
        .forEach(id -> ((IntegratedCache<Long, String>) nodes.get(0)).putIfAbsent(id, "token"));
    fleet.awaitLog();

    assertThat(nodes.get(1).getAll(Fleet.ids(0, 99)).size()).isEqualTo(100);
  }
}
