package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.GuardedCache;
import io.seawall.LoadControl;
import io.seawall.LoadRejectedException;
import io.seawall.LoadRejectedException.Reason;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.RowCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One load of a key for the whole fleet, however that load ends. */
class StampedeTest {
  private static final Row FIRST = new Row(1, 1);
  private static final int LEASE_UNTIL = 42;

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final RedisServer redis = Deployment.standaloneServer();

  @Test
  void nodesThatAllMissAtOnceCauseOneLoad() throws Exception {
    // The one permit of each node is taken, so all have seen the miss before any asks for the
    // lease.
    List<GuardedCache<Long, Row>> nodes =
        Stream.generate(() -> fleet.rows(fleet.nodeWithPermits(1), cache -> cache))
            .limit(4)
            .toList();
    Gate busy = new Gate();
    for (int i = 0; i < nodes.size(); i++) {
      GuardedCache<Long, Row> node = nodes.get(i);
      long other = 10 + i;
      fleet.start(() -> node.get(other, id -> after(busy, null)));
    }
    busy.awaitArrivals(4);
    Gate load = database.pauseAll();
    List<Future<Row>> callers = new ArrayList<>();
    nodes.forEach(node -> callers.addAll(fleet.start(5, () -> node.get(1L))));
    fleet.awaitWaiters(20);

    busy.open();
    eventually().until(() -> nodes.stream().filter(it -> it.stats().leaseWaits() > 0).count() == 3);
    load.open();

    assertThat(results(callers)).containsOnly(FIRST);
    assertThat(database.queries()).isEqualTo(1);
  }

  @Test
  void aNodeThatWaitedForAPermitTakesWhatAnotherStoredMeanwhile() throws Exception {
    GuardedCache<Long, Row> a = fleet.rows(fleet.nodeWithPermits(1), cache -> cache);
    Gate busy = new Gate();
    fleet.start(() -> a.get(2L, id -> after(busy, null)));
    busy.awaitArrival();
    Future<Lookup<Row>> queued = fleet.start(() -> a.lookup(1L));
    fleet.awaitWaiters(1);

    fleet.rows().get(1L);
    busy.open();

    assertThat(queued.get()).isEqualTo(new Lookup<>(FIRST, Origin.REDIS, false));
  }

  @Test
  void aLoadThatOutlastsItsLeaseRenewsIt() throws Exception {
    GuardedCache<Long, Row> a = fleet.rows();
    GuardedCache<Long, Row> impatient = fleet.rows(cache -> cache.maxWait(ZERO));
    Gate load = database.pauseNext();
    Future<Row> leader = fleet.start(() -> a.get(1L));
    load.awaitArrival();
    long granted = leaseUntil();

    fleet.skip(ofSeconds(25));
    eventually().until(this::leaseUntil, until -> until >= granted + 24_900);

    assertThatThrownBy(() -> impatient.get(1L)).isInstanceOf(LoadRejectedException.class);
    load.open();
    assertThat(leader.get()).isEqualTo(FIRST);
    assertThat(database.queries()).isEqualTo(1);
  }

  /** Takes a lease and never finishes its load. */
  static final class Doomed {
    public static void main(String[] arguments) {
      ChildJvm.join(arguments[0], arguments[1])
          .cache("rows", Long.class, Row.class)
          .build(
              id -> {
                System.out.println("loading");
                return after(new Gate(), null);
              })
          .get(1L);
    }
  }

  @Test
  void aWaiterTakesOverFromAProcessThatIsKilled() throws Exception {
    try (ChildJvm child =
        new ChildJvm(ChildJvm.THIS_JAVA, List.of(), Doomed.class, redis.uri(), fleet.namespace)) {
      GuardedCache<Long, Row> b = fleet.rows();
      child.awaitLine("loading");
      Future<Row> waiter = fleet.start(() -> b.get(1L));
      fleet.awaitWaiters(1);
      assertThat(database.queries()).isZero();

      child.kill();

      assertThat(waiter.get()).isEqualTo(FIRST);
    }
  }

  @Test
  void theLeaseOfANodeThatFallsSilentIsFreeWithinThreeSeconds() throws Exception {
    GuardedCache<Long, Row> impatient = fleet.rows(cache -> cache.maxWait(ZERO));
    FaultProxy proxy = fleet.throughProxy();
    GuardedCache<Long, Row> a = fleet.rows();
    Gate load = database.pauseNext();
    Future<Row> leader = fleet.start(() -> a.get(1L));
    load.awaitArrival();

    proxy.holdRequests();
    proxy.awaitHeld();
    fleet.skip(ofSeconds(3));
    Row second = database.update(1);
    assertThat(impatient.get(1L)).isEqualTo(second);

    proxy.release();
    load.open();
    assertThat(leader.get()).isEqualTo(FIRST);
    assertThat(a.get(1L)).as("the old holder stored nothing").isEqualTo(second);
  }

  @Test
  void aLeaseWhoseReleaseIsLostIsNotRenewed() {
    GuardedCache<Long, Row> b = fleet.rows();
    FaultProxy proxy = fleet.throughProxy();
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, cache -> cache);
    Loader<Long, Row> failing =
        id -> {
          proxy.cut();
          throw new IllegalStateException();
        };
    assertThatIllegalStateException().isThrownBy(() -> a.get(1L, failing));

    proxy.restore();
    fleet.awaitLog();
    fleet.skip(ofSeconds(3));

    assertThat(b.get(1L)).isEqualTo(FIRST);
    assertThat(b.stats().leaseWaits()).isZero();
  }

  @Test
  void aCallerInterruptedWhileItAsksForTheLeaseGivesItBack() {
    FaultProxy proxy = fleet.throughProxy();
    GuardedCache<Long, Row> a = fleet.rows();
    Loader<Long, Row> interruptible =
        id -> {
          Thread.sleep(60_000);
          return null;
        };
    // A script names its one key after the count of keys; a plain read does not.
    proxy.holdRepliesFrom("\n1\n" + fleet.redisKey(1));
    Future<Row> caller = fleet.start(() -> a.get(1L, interruptible));
    proxy.awaitHeld();

    caller.cancel(true);
    proxy.release();

    eventually().until(() -> a.stats().loadFailures() == 1 && a.stats().flights() == 0);
    assertReleased(a);
  }

  static Stream<Throwable> failures() {
    return Stream.of(new IllegalStateException(), new StackOverflowError(), new IOException());
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailedLoadIsSharedOnItsNodeAndTheNextNodeTriesAnew(Throwable failure) throws Exception {
    GuardedCache<Long, Row> a = fleet.rows();
    GuardedCache<Long, Row> b = fleet.rows();
    database.failWith(failure);
    Gate load = database.pauseNext();
    List<Future<Throwable>> here = fleet.start(5, () -> catchThrowable(() -> a.get(1L)));
    load.awaitArrival();
    Future<Row> there = fleet.start(() -> b.get(1L));
    fleet.awaitWaiters(5);

    database.failWith(null);
    load.open();

    assertThat(results(here)).allMatch(thrown -> thrown == failure || thrown.getCause() == failure);
    assertThat(there.get()).isEqualTo(FIRST);
    assertThat(database.queries()).isEqualTo(2);
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailedLoadGivesItsLeaseBackAtOnce(Throwable failure) {
    GuardedCache<Long, Row> a = fleet.rows();
    database.failWith(failure);
    assertThatThrownBy(() -> a.get(1L));

    database.failWith(null);
    assertReleased(a);
  }

  @Test
  void aResultThatItsLoaderWithholdsIsStoredNowhereAndHoldsUpNobody() {
    GuardedCache<Long, Row> a = fleet.rows();
    Loader<Long, Row> withholding =
        id -> {
          LoadControl.current().doNotStore();
          return new Row(1, 7);
        };

    assertThat(a.get(1L, withholding)).isEqualTo(new Row(1, 7));
    assertThat(a.stats().localEntries()).isZero();
    assertThat(fleet.rows(cache -> cache.maxWait(ZERO)).get(1L)).isEqualTo(FIRST);
  }

  @Test
  void aTtlFunctionThatThrowsLeavesNothingHeld() {
    GuardedCache<Long, Row> a = fleet.rows(it -> it.ttl((id, row) -> ofMinutes(id == 1 ? -1 : 1)));

    assertThatIllegalArgumentException().isThrownBy(() -> a.get(1L)).withMessageContaining("ttl");
    assertReleased(a);
  }

  @Test
  void theLeadersCancellationDoesNotFailTheOthers() throws Exception {
    GuardedCache<Long, Row> a = fleet.rows();
    database.failWith(new CancellationException());
    Gate load = database.pauseNext();
    Future<Throwable> leader = fleet.start(() -> catchThrowable(() -> a.get(1L)));
    load.awaitArrival();
    List<Future<Row>> others = fleet.start(5, () -> a.get(1L));
    fleet.awaitWaiters(5);

    database.failWith(null);
    load.open();

    assertThat(leader.get()).isInstanceOf(CancellationException.class);
    assertThat(results(others)).containsOnly(FIRST);
    assertThat(database.queries()).isEqualTo(2);
  }

  @Test
  void aCancelledFutureOrAnInterruptedWaiterDisturbsNobodyElse() throws Exception {
    GuardedCache<Long, Row> a = fleet.rows();
    Gate load = database.pauseNext();
    CompletableFuture<Row> leader = a.getAsync(1L);
    load.awaitArrival();
    CompletableFuture<Row> other = a.getAsync(1L);

    leader.cancel(true);
    Thread.currentThread().interrupt();
    Throwable interrupted = catchThrowable(() -> a.get(1L));
    assertThat(Thread.interrupted()).as("the flag is kept").isTrue();
    load.open();

    assertThat(interrupted).hasFieldOrPropertyWithValue("reason", Reason.CANCELLED);
    assertThat(other.get()).isEqualTo(FIRST);
    assertThat(database.queries()).isEqualTo(1);
  }

  @Test
  void withoutRedisEachNodeLoadsOnceSideBySide() throws Exception {
    FaultProxy proxy = fleet.throughProxy();
    List<GuardedCache<Long, Row>> nodes = List.of(fleet.rows(), fleet.rows());
    proxy.cut();
    Gate loads = database.pauseAll();
    List<Future<Row>> callers = new ArrayList<>();
    nodes.forEach(node -> callers.addAll(fleet.start(10, () -> node.get(1L))));

    loads.awaitArrivals(2);
    fleet.awaitWaiters(18);
    loads.open();

    assertThat(results(callers)).containsOnly(FIRST);
    assertThat(database.queries()).isEqualTo(2);
  }

  @Test
  void afterAResultThatCannotBeStoredTheOtherNodesLoadSideBySide() throws Exception {
    List<GuardedCache<Long, Row>> nodes =
        Stream.generate(() -> fleet.rows(cache -> cache.codec(new RowCodec()))).limit(3).toList();
    Row unstorable = new Row(1, -1);
    Gate first = new Gate();
    Gate rest = new Gate();
    fleet.start(() -> nodes.get(0).get(1L, id -> after(first, unstorable)));
    first.awaitArrival();
    List<Future<Row>> callers = new ArrayList<>();
    for (GuardedCache<Long, Row> node : nodes) {
      callers.addAll(fleet.start(3, () -> node.get(1L, id -> after(rest, unstorable))));
    }
    fleet.awaitWaiters(9);

    first.open();
    rest.awaitArrivals(2);
    rest.open();

    assertThat(results(callers)).containsOnly(unstorable);
    assertThat(nodes).allMatch(node -> node.stats().loads() == 1);
  }

  /** A node's commands keep their order, so after its next load Redis has seen the release. */
  private void assertReleased(GuardedCache<Long, Row> cache) {
    cache.get(2L);
    assertThat(redis.call("EXISTS", fleet.redisKey(1))).isEqualTo(0L);
  }

  private long leaseUntil() {
    return ByteBuffer.wrap((byte[]) redis.call("GET", fleet.redisKey(1))).getLong(LEASE_UNTIL);
  }

  private static <T> T after(Gate gate, T result) {
    gate.pass();
    return result;
  }
}
