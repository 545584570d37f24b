package io.seawall.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Internals;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.internal.time.NodeClock;
import io.seawall.lab.FaultProxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One test's nodes, in a namespace of their own, in front of one database. When the test ends it
 * checks that no permit, lease, flight or waiter is left, and closes everything.
 */
public final class Fleet implements AfterEachCallback {
  /** Tests that are not about timeouts must not meet one when the machine is busy. */
  public static final Duration PATIENT = Duration.ofSeconds(10);

  /**
   * One window of the monitor, and a little more because a frozen clock wavers by a millisecond.
   */
  public static final Duration WINDOW = Duration.ofMillis(5_005);

  public final String namespace = "t" + UUID.randomUUID().toString().substring(0, 8);
  public final Database database = new Database();
  private final AtomicLong skipped = new AtomicLong();
  private final List<Seawall> nodes = new CopyOnWriteArrayList<>();
  private final List<GuardedCache<?, ?>> caches = new CopyOnWriteArrayList<>();
  private final List<AutoCloseable> equipment = new ArrayList<>();
  private final ExecutorService callers = Executors.newCachedThreadPool();
  private Supplier<RedisSettings> redis = () -> null;
  private LongSupplier lead = skipped::get;

  public static ConditionFactory eventually() {
    return Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofSeconds(20));
  }

  public Fleet on(Deployment deployment) {
    redis = () -> deployment == Deployment.NO_REDIS ? null : deployment.settings().timeout(PATIENT);
    return this;
  }

  /** Later nodes connect with these settings. */
  public Fleet on(Supplier<RedisSettings> settings) {
    redis = settings;
    return this;
  }

  /** Later nodes reach the standalone server through the proxy that this returns. */
  public FaultProxy throughProxy() {
    FaultProxy proxy = using(FaultProxy.to(Deployment.standaloneServer().port()));
    on(() -> RedisSettings.of(proxy.uri()).timeout(PATIENT));
    return proxy;
  }

  /**
   * The clocks of later nodes move only when the test skips. Redis still expires keys by its own.
   */
  public Fleet frozen() {
    long since = System.nanoTime();
    lead = () -> skipped.get() - (System.nanoTime() - since) / 1_000_000;
    return this;
  }

  /** How far the clocks of later nodes run ahead. */
  public LongSupplier lead() {
    return lead;
  }

  /** Closes a server or proxy after the nodes. */
  public <T extends AutoCloseable> T using(T thing) {
    equipment.add(0, thing);
    return thing;
  }

  public Seawall node() {
    return node(builder -> builder);
  }

  /** A node that has reached Redis, if there is one. */
  public Seawall node(UnaryOperator<SeawallBuilder> settings) {
    Seawall node = startNode(settings);
    eventually()
        .until(
            () ->
                List.of(RedisState.UP, RedisState.NOT_CONFIGURED).contains(node.status().redis()));
    return node;
  }

  /** A node whose default source takes this many loads at once. */
  public Seawall nodeWithPermits(int permits) {
    return node(builder -> builder.source("default", source -> source.maxConcurrentLoads(permits)));
  }

  /** A node that may not have reached Redis. */
  public Seawall startNode(UnaryOperator<SeawallBuilder> settings) {
    NodeClock clock = new NodeClock(lead);
    SeawallBuilder builder =
        Internals.withClock(Seawall.builder(), clock).namespace(namespace).maxSlowWaiters(10_000);
    RedisSettings link = redis.get();
    Seawall node = settings.apply(link == null ? builder : builder.redis(link)).build();
    nodes.add(node);
    return node;
  }

  /** The cache "rows" on a new node. */
  public GuardedCache<Long, Row> rows() {
    return rows(builder -> builder);
  }

  public GuardedCache<Long, Row> rows(UnaryOperator<CacheBuilder<Long, Row>> settings) {
    return rows(node(), settings);
  }

  /** Without jitter, and with a wait that a busy machine does not run out. */
  public GuardedCache<Long, Row> rows(
      Seawall node, UnaryOperator<CacheBuilder<Long, Row>> settings) {
    return audited(settings.apply(rowsBuilder(node)).build(database::find));
  }

  public CacheBuilder<Long, Row> rowsBuilder(Seawall node) {
    return node.cache("rows", Long.class, Row.class).jitter(0).maxWait(Duration.ofSeconds(25));
  }

  public <K, V> GuardedCache<K, V> audited(GuardedCache<K, V> cache) {
    caches.add(cache);
    return cache;
  }

  /** The ids from the first to the last, both included. */
  public static List<Long> ids(long first, long last) {
    return LongStream.rangeClosed(first, last).boxed().toList();
  }

  /** The name of a row's entry in Redis. */
  public String redisKey(long id) {
    return namespace + ":rows:" + id;
  }

  /** Moves every node's clock ahead, together with its idea of Redis's. */
  public void skip(Duration time) {
    skipped.addAndGet(time.toMillis());
  }

  /** Skips, and returns once every node has checked its deadlines at the new time. */
  public void skipAndTick(Duration time) {
    skip(time);
    nodes.forEach(Internals::awaitTick);
  }

  /**
   * Skips step by step, leaving the monitors time for a round after each, until the condition
   * holds.
   */
  public void passUntil(Duration step, Callable<Boolean> condition) {
    eventually()
        .pollInterval(Duration.ofMillis(150))
        .until(
            () -> {
              boolean holds = condition.call();
              skip(holds ? Duration.ZERO : step);
              return holds;
            });
  }

  public <T> Future<T> start(Callable<T> caller) {
    return callers.submit(caller);
  }

  public <T> List<Future<T>> start(int count, Callable<T> caller) {
    return Stream.generate(() -> start(caller)).limit(count).toList();
  }

  public static <T> List<T> results(List<Future<T>> futures) throws Exception {
    List<T> results = new ArrayList<>();
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }

  /** Waits until this many callers, on all nodes together, wait for a load or a permit. */
  public void awaitWaiters(int count) {
    eventually()
        .until(
            () -> nodes.stream().mapToInt(node -> node.status().waitingCallers()).sum(),
            waiting -> waiting == count);
  }

  /** Waits until every node has heard of every write so far. */
  public void awaitLog() {
    eventually().until(() -> nodes.stream().allMatch(node -> node.status().unsentWrites() == 0));
    long sent = System.nanoTime();
    for (Seawall node : nodes) {
      eventually()
          .until(
              () ->
                  node.status().redis() == RedisState.NOT_CONFIGURED
                      || System.nanoTime() - sent > node.status().logLag().plusMillis(2).toNanos());
    }
  }

  /** Closes a node before the test ends. */
  public void close(Seawall node) {
    nodes.remove(node);
    node.close();
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    try {
      if (context.getExecutionException().isEmpty()) {
        eventually().untilAsserted(this::assertNothingLeft);
      }
    } finally {
      callers.shutdownNow();
      nodes.parallelStream().forEach(Seawall::close);
      for (AutoCloseable thing : equipment) {
        thing.close();
      }
    }
  }

  private void assertNothingLeft() {
    assertThat(caches).allSatisfy(cache -> assertThat(cache.stats().flights()).isZero());
    for (Seawall node : nodes) {
      assertThat(node.status().waitingCallers()).isZero();
      assertThat(Internals.openLeases(node)).as("open leases").isZero();
      assertThat(node.status().sources())
          .allMatch(source -> source.running() + source.waiting() + source.abandoned() == 0);
    }
  }
}
