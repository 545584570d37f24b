package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Pauses.pausable;
import static io.seawall.testing.Pauses.pausingIn;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Internals;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.time.NodeClock;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.ShardingProxy;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.ManualTransaction;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A transaction that clears a cache and then puts. The put ignores that clear, and no other write.
 */
class PutAfterClearTest {
  /** Equal keys may have other names, so a put under one clears the cache first. */
  record Unordered(List<String> words) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Unordered that && Set.copyOf(words).equals(Set.copyOf(that.words));
    }

    @Override
    public int hashCode() {
      return Set.copyOf(words).hashCode();
    }
  }

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final AtomicReference<Transaction> current = new AtomicReference<>();

  @Test
  void earlierClearsOfItsOwnNodeAreNoRace() {
    // The clock stands still, so each clear has a later time in Redis than the put's start.
    Seawall node = fleet.frozen().node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    rows.clear();
    rows.clear();
    fleet.skip(Duration.ofMillis(4));

    var transaction = new ManualTransaction(Duration.ofMillis(1));
    current.set(transaction);
    rows.clear();
    rows.putLasting(1L, new Row(1, 7), () -> Duration.ZERO);
    current.set(null);
    transaction.complete(true);

    assertThat(rows.get(1L).version()).isEqualTo(7);
  }

  @Test
  void itYieldsToATagThatWasWrittenJustAfterItBegan() {
    Seawall node = fleet.frozen().node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofMinutes(1));
    Row older = database.update(1);
    fleet.skip(Duration.ofMillis(2));
    Row newer = node.writeTags(List.of("odd"), () -> database.update(1));
    fleet.skip(Duration.ofMillis(98));

    var transaction = new ManualTransaction(Duration.ofMillis(100));
    current.set(transaction);
    rows.clear();
    rows.putLasting(1L, older, () -> Duration.ZERO);
    current.set(null);
    transaction.complete(true);

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  /**
   * Its own clear replaces the time of the other.
   *
   * <pre>
   * this node    commits row 2, sends its clear ............ the clear arrives, would put row 2
   * other node                        commits row 3, clears
   * </pre>
   */
  @ParameterizedTest
  @CsvSource({",", "acme,acme", "acme,"})
  void itYieldsToAClearThatCameJustBefore(String tenant, String clearedByOther) throws Exception {
    var othersTenant = new AtomicReference<>(clearedByOther);
    GuardedCache<Long, Row> other =
        fleet.rows(fleet.node(it -> it.tenant(othersTenant::get)), it -> it);
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node(it -> it.tenant(() -> tenant).transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    link.silenceSubscribers();
    ManualTransaction transaction = clearAndPut(rows);

    link.holdRequests();
    link.awaitHeld();
    Row newer = database.update(1);
    other.clear();
    outlastClockError();
    var committer = new Thread(() -> transaction.complete(true));
    committer.start();
    eventually().until(() -> committer.getState() == Thread.State.TIMED_WAITING);
    link.release();
    committer.join();

    othersTenant.set(tenant);
    assertThat(other.get(1L)).isEqualTo(newer);
  }

  /** Where keys lie on several servers, a write is logged only after its reply. */
  @Test
  void itYieldsToATenantsClearThatIsNotInTheLogYet() throws Exception {
    ShardingProxy shards = fleet.using(ShardingProxy.start());
    FaultProxy link = fleet.using(FaultProxy.to(shards.port()));
    IntegratedCache<Long, Row> other = rowsOfATenant(link.uri());
    IntegratedCache<Long, Row> rows = rowsOfATenant(shards.uri());
    other.clear();
    fleet.awaitLog();
    outlastClockError();
    ManualTransaction transaction = clearAndPut(rows);

    Row newer = database.update(1);
    link.holdRepliesFrom("#tag");
    var cleared = CompletableFuture.runAsync(other::clear);
    link.awaitHeld();
    outlastClockError();
    transaction.complete(true);
    link.release();
    cleared.get();

    assertThat(other.get(1L)).isEqualTo(newer);
  }

  @Test
  void anAsynchronousPutThatClearsJoinsItsTransactionAtOnce() {
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node(it -> it.tenant(() -> "acme").transactions(current::get));
    GuardedCache<Unordered, String> cache =
        node.cache("searches", Unordered.class, String.class).build(key -> "loaded");
    var key = new Unordered(List.of("x", "y"));
    var transaction = new ManualTransaction(Duration.ofMillis(1));
    link.holdReplies();

    current.set(transaction);
    cache.putAsync(key, "put");
    String seen = cache.get(key);
    current.set(null);
    link.release();
    transaction.complete(true);

    assertThat(seen).isEqualTo("put");
  }

  /**
   *
   *
   * <pre>
   * this thread    commits row 2, clears ............................ would put row 2
   * other thread                          commits row 3, clears
   * </pre>
   */
  @Test
  void itYieldsToAnotherThreadsClearWithoutRedis() throws Exception {
    Gate cleared = new Gate();
    NodeClock clock = pausingIn(CoherenceRegistry.class, "noteWatchedWrite", cleared);
    var builder = Seawall.builder().tenant(() -> "acme").transactions(current::get);
    Seawall node = fleet.using(Internals.withClock(builder, clock).build());
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    ManualTransaction transaction = clearAndPut(rows);
    var commit = pausable(() -> transaction.complete(true));
    cleared.awaitArrival();

    Row newer = database.update(1);
    outlastClockError();
    rows.clear();
    cleared.open();
    commit.get();

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  /**
   *
   *
   * <pre>
   * this node    commits row 2 ........................ clears ............... would put row 2
   * other node                  commits row 3, clears ......... which arrives
   * </pre>
   */
  @Test
  void itYieldsToAClearThatTheNetworkHeldUp() throws Exception {
    Gate stamping = new Gate();
    NodeClock clock = pausingIn(CacheDependencies.class, "beforePut", stamping);
    FaultProxy ownLink = fleet.throughProxy();
    Seawall node =
        fleet.node(
            it -> Internals.withClock(it, clock).tenant(() -> "acme").transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    FaultProxy link = fleet.using(FaultProxy.to(ownLink.port()));
    IntegratedCache<Long, Row> other = rowsOfATenant(link.uri());
    ownLink.silenceSubscribers();
    ManualTransaction transaction = clearAndPut(rows);

    Row newer = database.update(1);
    link.holdRequests();
    var cleared = CompletableFuture.runAsync(other::clear);
    link.awaitHeld();
    outlastClockError();
    var commit = pausable(() -> transaction.complete(true));
    stamping.awaitArrival();
    outlastClockError();
    link.release();
    cleared.get();
    stamping.open();
    commit.get();

    assertThat(other.get(1L)).isEqualTo(newer);
  }

  @Test
  void itIgnoresBothItsTenantsClearAndItsOwnOfTheWholeCache() {
    Seawall node = fleet.node(it -> it.tenant(() -> "acme").transactions(current::get));
    GuardedCache<Unordered, String> cache =
        node.cache("searches", Unordered.class, String.class).build(key -> "loaded");
    var key = new Unordered(List.of("x", "y"));
    var transaction = new ManualTransaction(Duration.ofMillis(1));

    current.set(transaction);
    cache.clear();
    cache.put(key, "put");
    current.set(null);
    transaction.complete(true);

    assertThat(cache.get(key)).isEqualTo("put");
  }

  /**
   * The other clear is repeated late, and must not count as done by the first.
   *
   * <pre>
   * this node    commits row 2 ............................... clears, puts row 2
   * other node                  commits row 3, fails to clear .................... tries again
   * </pre>
   */
  @Test
  void itsClearDoesNotStandInForOneThatIsRetried() {
    Seawall node = fleet.node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    FaultProxy link = fleet.throughProxy();
    Seawall otherNode = fleet.node();
    GuardedCache<Long, Row> other = fleet.rows(otherNode, it -> it);
    ManualTransaction transaction = clearAndPut(rows);

    link.cut();
    Row newer = database.update(1);
    assertThat(other.clear()).isFalse();
    outlastClockError();
    transaction.complete(true);
    link.restore();
    eventually().until(() -> otherNode.status().unsentWrites() == 0);
    fleet.awaitLog();

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  private IntegratedCache<Long, Row> rowsOfATenant(String redis) {
    fleet.on(() -> RedisSettings.of(redis).timeout(Fleet.PATIENT));
    Seawall node = fleet.node(it -> it.tenant(() -> "acme").transactions(current::get));
    return (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
  }

  private ManualTransaction clearAndPut(IntegratedCache<Long, Row> rows) {
    var transaction = new ManualTransaction(Duration.ofMillis(5));
    current.set(transaction);
    rows.clear();
    rows.putLasting(1L, database.update(1), () -> Duration.ZERO);
    current.set(null);
    return transaction;
  }

  /** The nodes' clocks must be able to tell two writes apart. */
  private static void outlastClockError() {
    long start = System.nanoTime();
    eventually().until(() -> System.nanoTime() - start > 20_000_000);
  }
}
