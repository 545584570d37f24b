package io.seawall.setup;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.LoadRejectedException.Reason;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.Way;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a node counts, what it holds on to, and how it ends. */
class LifecycleTest {
  /** Names the home of a JDK with virtual threads, for builds that run on Java 17. */
  private static final String NEWER_JAVA = "seawall.newerJava";

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;

  private static Set<Thread> threadsBesides(Set<Thread> known) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread -> thread.getName().matches("(seawall|lettuce).*") && !known.contains(thread))
        .collect(Collectors.toSet());
  }

  @Test
  void eachKeyOfEachReadIsCountedOnce() {
    GuardedCache<Long, Row> a = fleet.rows(cache -> cache.validKeys(id -> id != 0));
    assertThat(a.stats().hitRate()).isEqualTo(1);
    fleet.rows().get(2L);
    a.get(1L);
    a.getAll(ids(-1, 2));
    a.getAsync(2L).join();
    a.lookup(-1L);
    database.failWith(new IOException());
    assertThatThrownBy(() -> a.get(3L));
    a.invalidateAll(ids(1, 2));
    a.put(4L, null);

    assertThat(a.stats())
        .returns(3L, CacheStats::localHits)
        .returns(1L, CacheStats::redisHits)
        .returns(3L, CacheStats::misses)
        .returns(1L, CacheStats::invalidKeys)
        .returns(3L, CacheStats::loads)
        .returns(3L, CacheStats::loadedKeys)
        .returns(1L, CacheStats::absentKeys)
        .returns(1L, CacheStats::loadFailures)
        .returns(3L, CacheStats::writes)
        .returns(1L, CacheStats::localEntries)
        .returns(4.0 / 7, CacheStats::hitRate)
        .matches(stats -> stats.loadNanos() > 0);
  }

  @Test
  void aLocalHitOnAnImmutableValueAllocatesNothing() {
    GuardedCache<Long, Row> a = fleet.on(Deployment.NO_REDIS).rows();
    Long key = 123_456L;
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int hits = 200_000;
    a.get(key);
    a.get(key);

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < hits; i++) {
      a.get(key);
    }
    long bytes = threads.getCurrentThreadAllocatedBytes() - before;

    // The smallest object has 16 bytes. The slack is for the eviction policy's rare upkeep.
    assertThat(bytes).isLessThan(hits / 2);
    assertThat(a.stats().localHits()).isEqualTo(hits + 1);
  }

  @Test
  void keysThatNobodyReadsAgainCauseNoLoadsAndLeaveNoState() {
    GuardedCache<Long, Row> a =
        fleet.on(Deployment.NO_REDIS).rows(cache -> cache.localSize(100).backgroundRefresh());
    ids(1, 50_000).forEach(a::get);

    fleet.skip(ofMinutes(25));
    a.put(0L, new Row(0, 1));

    assertThat(a.stats()).returns(100L, CacheStats::localEntries).returns(0L, CacheStats::flights);
    assertThat(database.queries()).isEqualTo(50_000);
  }

  @Test
  void threadsDoNotGrowWithCachesAndEndWithTheNode() {
    Set<Thread> before = threadsBesides(Set.of());
    Seawall node = fleet.node();
    fleet.rows(node, cache -> cache).getAsync(1L).join();
    Set<Thread> started = threadsBesides(Set.of());

    ids(1, 100)
        .forEach(id -> node.cache("c" + id, Long.class, Row.class).build(database::find).get(id));
    assertThat(threadsBesides(started)).as("what Lettuce starts lazily").hasSizeLessThan(8);

    fleet.close(node);
    eventually().untilAsserted(() -> assertThat(threadsBesides(before)).isEmpty());
  }

  @ParameterizedTest
  @EnumSource
  void onCloseALoadFinishesAndItsWaitersAreReleased(Way way) throws Exception {
    Seawall node = fleet.nodeWithPermits(1);
    GuardedCache<Long, Row> a = fleet.rows(node, cache -> cache);
    Gate load = database.pauseNext();
    Future<Row> leader = fleet.start(() -> way.read(a, 1L));
    load.awaitArrival();
    List<Future<Throwable>> waiters =
        ids(1, 2).stream()
            .map(id -> fleet.start(() -> catchThrowable(() -> way.read(a, id))))
            .toList();
    fleet.awaitWaiters(2);

    node.close();

    assertThat(results(waiters)).extracting("reason").containsOnly(Reason.CANCELLED);
    load.open();
    assertThat(leader.get()).isEqualTo(new Row(1, 1));
  }

  @Test
  void aClosedNodeRefusesEveryCallAndMayBeClosedAgain() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, cache -> cache);
    a.get(1L);

    node.close();
    node.close();

    Stream.<ThrowingCallable>of(
            () -> a.get(1L),
            () -> a.getAll(ids(1, 2)),
            () -> Way.ASYNC.read(a, 1L),
            () -> a.put(1L, null),
            () -> a.invalidate(1L),
            a::clear,
            () -> node.cache("more", Long.class, Row.class).build(database::find))
        .forEach(
            call ->
                assertThatIllegalStateException().isThrownBy(call).withMessageContaining("closed"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesMadeJustBeforeCloseReachTheOtherNodes(boolean awaited) {
    GuardedCache<Long, Row> b = fleet.rows(cache -> cache.localTtl(ofMinutes(10)));
    b.getAll(ids(1, 50));
    FaultProxy proxy = fleet.throughProxy();
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, cache -> cache);
    proxy.delay(ofMillis(20));

    if (awaited) {
      a.invalidateAll(ids(1, 50));
    } else {
      ids(1, 50).forEach(a::invalidateAsync);
    }
    fleet.close(node);

    eventually().until(() -> b.stats().localEntries() == 0);
  }

  @Test
  void closeWaitsForTheWritesOfATransactionThatIsCommitting() throws Exception {
    GuardedCache<Long, Row> b = fleet.rows(cache -> cache.localTtl(ofMinutes(10)));
    b.get(1L);
    List<Consumer<Boolean>> commit = new ArrayList<>();
    Transactions.Transaction transaction =
        new Transactions.Transaction() {
          @Override
          public boolean isReadOnly() {
            return false;
          }

          @Override
          public Duration age() {
            return Duration.ZERO;
          }

          @Override
          public void afterCompletion(Consumer<Boolean> action) {
            commit.add(action);
          }
        };
    Seawall node = fleet.node(builder -> builder.transactions(() -> transaction));
    fleet.rows(node, cache -> cache).invalidate(1L);
    Thread closer = new Thread(() -> fleet.close(node));
    closer.start();
    eventually().until(() -> closer.getState() == Thread.State.TIMED_WAITING || !closer.isAlive());

    commit.get(0).accept(true);

    closer.join();
    eventually().until(() -> b.stats().localEntries() == 0);
  }

  /** Loads that each wait for all the others, which two pinned carrier threads could not run. */
  static final class OnVirtualThreads {
    public static void main(String[] arguments) throws Exception {
      RedisSettings redis = RedisSettings.of(arguments[0]).timeout(Fleet.PATIENT);
      ExecutorService threads =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      Database database = new Database();
      Gate loads = database.pauseAll();
      try (Seawall node =
          Seawall.builder()
              .redis(redis)
              .namespace(arguments[1])
              .source("default", source -> source.maxConcurrentLoads(200))
              .build()) {
        GuardedCache<Long, Row> rows =
            node.cache("rows", Long.class, Row.class).build(database::find);
        List<Future<Row>> reads =
            ids(1, 200).stream().map(id -> threads.submit(() -> rows.get(id))).toList();
        loads.awaitArrivals(200);
        loads.open();
        System.out.println(results(reads).size() + " read, " + database.peak() + " at once");
      }
    }
  }

  @Test
  void loadsOnVirtualThreadsDoNotPinTheirCarriers() throws Exception {
    String java =
        System.getProperty(
            NEWER_JAVA, Runtime.version().feature() >= 21 ? ChildJvm.THIS_JAVA : null);
    assumeTrue(java != null, "Needs Java 21 or later. Name its home with -D" + NEWER_JAVA);
    List<String> twoCarriers =
        List.of(
            "-Djdk.virtualThreadScheduler.parallelism=2",
            "-Djdk.virtualThreadScheduler.maxPoolSize=2");
    String uri = Deployment.standaloneServer().uri();

    try (ChildJvm child =
        new ChildJvm(java, twoCarriers, OnVirtualThreads.class, uri, fleet.namespace)) {
      assertThat(child.finish()).contains("200 read, 200 at once");
    }
  }
}
