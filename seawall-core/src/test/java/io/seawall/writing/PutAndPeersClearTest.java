package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Pauses.pausable;
import static io.seawall.testing.Pauses.pausingIn;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Internals;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.time.NodeClock;
import io.seawall.lab.FaultProxy;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.ManualTransaction;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A put yields to a clear that another node makes meanwhile. */
class PutAndPeersClearTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final AtomicReference<Transaction> current = new AtomicReference<>();

  /**
   * The generation must be the one from before the check.
   *
   * <pre>
   * this node    finds no clear ............. hears of it, would put row 2 in the new generation
   * other node                  commits row 3, clears
   * </pre>
   */
  @Test
  void aPutDoesNotTakeTheGenerationOfALaterClear() throws Exception {
    Gate sending = new Gate();
    NodeClock clock = pausingIn(RedisStore.class, "put", sending);
    var rows =
        (IntegratedCache<Long, Row>)
            fleet.rows(fleet.node(it -> Internals.withClock(it, clock)), it -> it);
    GuardedCache<Long, Row> other = fleet.rows();
    Row older = database.update(1);
    var put = pausable(() -> rows.putLasting(1L, older, () -> Duration.ofMillis(1)));
    sending.awaitArrival();

    Row newer = database.update(1);
    other.clear();
    fleet.awaitLog();
    sending.open();
    put.get();

    assertThat(other.get(1L)).isEqualTo(newer);
  }

  /**
   * Redis cannot refuse a value that stays on its node.
   *
   * <pre>
   * this node    finds no clear ............. hears of it, has nothing to drop ... would keep row 2
   * other node                  commits row 3, clears
   * </pre>
   */
  @Test
  void aPutUnderALocalKeyYieldsToAClearThatComesMeanwhile() throws Exception {
    Gate keeping = new Gate();
    NodeClock clock = pausingIn(LocalTier.class, "entryOf", keeping);
    Seawall node = fleet.node(it -> Internals.withClock(it, clock));
    var cache = node.cache("byIdentity", Object.class, String.class).build(key -> "loaded");
    var other = fleet.node().cache("byIdentity", Object.class, String.class).build(key -> "loaded");
    Object key = new Object();
    var put = pausable(() -> cache.put(key, "older"));
    keeping.awaitArrival();

    other.clear();
    fleet.awaitLog();
    keeping.open();
    put.get();

    assertThat(cache.get(key)).isEqualTo("loaded");
  }

  /**
   * One retry stands for both clears.
   *
   * <pre>
   * this node    fails to clear, commits row 2 .................. tries again, would put row 2
   * other node                          commits row 3, fails to clear ............. tries again
   * </pre>
   */
  @Test
  void aPutYieldsToItsNodesClearThatIsRetried() {
    FaultProxy ownLink = fleet.throughProxy();
    Seawall node = fleet.node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    FaultProxy link = fleet.throughProxy();
    Seawall otherNode = fleet.node();
    GuardedCache<Long, Row> other = fleet.rows(otherNode, it -> it);
    ownLink.cut();
    link.cut();
    assertThat(rows.clear()).isFalse();
    var transaction = new ManualTransaction(Duration.ofNanos(1));
    current.set(transaction);
    rows.putLasting(1L, database.update(1), () -> Duration.ZERO);
    current.set(null);
    Row newer = database.update(1);
    assertThat(other.clear()).isFalse();

    ownLink.restore();
    eventually()
        .until(() -> node.status().unsentWrites() == 0 && node.status().redis() == RedisState.UP);
    transaction.complete(true);
    link.restore();
    eventually().until(() -> otherNode.status().unsentWrites() == 0);
    fleet.awaitLog();

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  @Test
  void aPutYieldsToAClearThatWasLostWithTheLog() {
    Seawall node = fleet.node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, it -> it);
    GuardedCache<Long, Row> other = fleet.rows();
    fleet.awaitLog();
    var transaction = new ManualTransaction(Duration.ofNanos(1));
    current.set(transaction);
    rows.putLasting(1L, database.update(1), () -> Duration.ZERO);
    current.set(null);

    Row newer = database.update(1);
    other.clear();
    fleet.awaitLog();
    Deployment.standaloneServer().call("DEL", fleet.namespace + ":#log");
    fleet.awaitLog();
    transaction.complete(true);

    assertThat(rows.get(1L)).isEqualTo(newer);
  }
}
