package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.lab.FaultProxy;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.ManualTransaction;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A transaction that clears a cache and then puts. The put ignores that clear, and no other write.
 */
class PutAfterClearTest {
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
    rows.putLasting(1L, new Row(1, 7), Duration.ZERO);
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
    rows.putLasting(1L, older, Duration.ZERO);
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
  @NullSource
  @ValueSource(strings = "acme")
  void itYieldsToAClearThatCameJustBefore(String tenant) throws Exception {
    GuardedCache<Long, Row> other = fleet.rows(fleet.node(it -> it.tenant(() -> tenant)), it -> it);
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node(it -> it.tenant(() -> tenant).transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    link.silenceSubscribers();
    var transaction = new ManualTransaction(Duration.ofMillis(5));
    current.set(transaction);
    rows.clear();
    rows.putLasting(1L, database.update(1), Duration.ZERO);
    current.set(null);

    link.holdRequests();
    link.awaitHeld();
    Row newer = database.update(1);
    other.clear();
    // The clocks must be able to tell that clear from this node's own.
    long clearedAt = System.nanoTime();
    eventually().until(() -> System.nanoTime() - clearedAt > 10_000_000);
    var commit = CompletableFuture.runAsync(() -> transaction.complete(true));
    link.release();
    commit.get();

    assertThat(other.get(1L)).isEqualTo(newer);
  }
}
