package io.seawall.internal.engine;

import io.seawall.Callers;
import io.seawall.GuardedCache;
import io.seawall.LoadRejectedException;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.SourceStatus;
import io.seawall.Transactions;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.callers.CallerGate;
import io.seawall.internal.callers.CallerRules;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.local.StripedLocks;
import io.seawall.internal.monitor.AlertPlan;
import io.seawall.internal.monitor.RedisHealth;
import io.seawall.internal.monitor.Registry;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.source.SourceLimits;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.TrustedClasses;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.monitor.Monitor;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all caches of one {@code Seawall} share. */
public final class Node {
  private static final int ASYNC_CALL_LIMIT = 100_000;
  private static final long BANS_AT_START_MILLIS = 1_000;
  private static final long ROUNDS_TICK_MILLIS = 100;

  /** A put keeps its value only while the journal can tell that no later write has come. */
  private static final long SHORTEST_MEMORY_MILLIS = 5_000;

  /** A node's settings, checked and with the defaults filled in. */
  public record Settings(
      String namespace,
      String name,
      @Nullable RedisConfig redis,
      List<SourceLimits> sources,
      int maxSlowWaiters,
      @Nullable Executor executor,
      @Nullable Transactions transactions,
      @Nullable CallerRules callers,
      AlertPlan alerts,
      boolean writesOnly,
      NodeClock clock) {}

  public final TrustedClasses trustedClasses = new TrustedClasses();
  final NodeClock clock;
  final KeySpace keySpace;
  final boolean behindProxy;
  final boolean writesOnly;
  final Threads threads = new Threads();
  final Executor asyncLoaders;
  final StripedLocks stripes = new StripedLocks();
  final Waiters waiters;
  final Set<BatchLoad<?, ?>> loads = ConcurrentHashMap.newKeySet();
  final RecentWrites journal = new RecentWrites();
  final PendingInvalidations debts = new PendingInvalidations(journal);
  final @Nullable RedisLifecycle link;
  final CallerWatch callerWatch;
  final DefaultMonitor tower;
  private final MonitorTask rounds;
  private final @Nullable CallerGate callers;
  private final @Nullable Transactions transactions;
  final CacheRegistry caches = new CacheRegistry();
  private final Map<String, SourceGuard> guards = new LinkedHashMap<>();
  private final Semaphore asyncCalls = new Semaphore(ASYNC_CALL_LIMIT);
  private final AtomicBoolean closed = new AtomicBoolean();

  private Node(Settings settings) {
    clock = settings.clock();
    behindProxy = settings.redis() != null && settings.redis().behindProxy();
    writesOnly = settings.writesOnly();
    transactions = settings.transactions();
    keySpace = new KeySpace(settings.namespace());
    asyncLoaders = settings.executor() != null ? settings.executor() : threads.loaders;
    waiters = new Waiters(clock, settings.maxSlowWaiters());
    settings.sources().forEach(source -> guards.put(source.name(), new SourceGuard(source, clock)));
    link = settings.redis() == null ? null : new RedisLifecycle(this, settings.redis());
    callers = settings.callers() == null ? null : gateFor(settings.callers());
    callerWatch = new CallerWatch(callers);
    tower = new DefaultMonitor(this, settings);
    rounds = new MonitorTask(this, tower);
  }

  public static Node start(Settings settings) {
    Node node = new Node(settings);
    node.threads.everyTick(node.threads.ticker, node::tick);
    node.threads.everyTick(node.threads.link, node::maintain);
    if (node.link != null) {
      try {
        node.link.start();
        if (node.callers != null && node.link.state() != RedisState.DOWN) {
          Futures.await(node.callers.loaded(), BANS_AT_START_MILLIS);
        }
      } catch (RuntimeException e) {
        node.close();
        throw e;
      }
    }
    if (!node.writesOnly) {
      node.threads.every(ROUNDS_TICK_MILLIS, node.threads.monitor, node.rounds::makeIfDue);
    }
    return node;
  }

  public KeySpace keySpace() {
    return keySpace;
  }

  public boolean hasRedis() {
    return link != null;
  }

  public <K, V> GuardedCache<K, V> cache(
      CacheSettings<K, V> settings,
      KeyCodec<K> keys,
      ValueSerializer<V> values,
      BatchLoader<K, V> loader,
      Readiness<K, V> startUp) {
    checkOpen();
    CacheComponents<K, V> layers =
        new CacheComponents<>(this, settings, keys, values, startUp.filter());
    DefaultGuardedCache<K, V> cache = new DefaultGuardedCache<>(layers, loader);
    caches.add(layers);
    startUp.begin(layers, cache, loader);
    tower.add(cache, layers);
    return cache;
  }

  public @Nullable Callers callers() {
    return callers;
  }

  public Monitor monitor() {
    return tower;
  }

  public @Nullable Registry registry() {
    return tower.registry;
  }

  public NodeStatus status() {
    List<SourceStatus> sources = guards().stream().map(SourceGuard::status).toList();
    if (link == null) {
      return new NodeStatus(
          RedisState.NOT_CONFIGURED,
          null,
          false,
          Duration.ZERO,
          0,
          1,
          waiters.count(),
          sources,
          0,
          0,
          0,
          Duration.ZERO);
    }
    RedisHealth vitals = rounds.vitals();
    return new NodeStatus(
        link.state(),
        link.lastTrouble(),
        link.log.isSubscribed(),
        Duration.ofMillis(Math.min(link.log.lag(), clock.uptime())),
        link.unsentWrites(),
        link.roll.nodes(),
        waiters.count(),
        sources,
        link.inspector.failovers(),
        vitals.memoryUsed(),
        vitals.memoryLimit(),
        vitals.latency());
  }

  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    clock.stop();
    waiters.close();
    caches.filters().forEach(KeyFilter::close);
    rounds.close();
    if (link != null) {
      link.close();
    }
    threads.retire();
  }

  @Nullable Transaction transaction() {
    return transactions == null ? null : transactions.current();
  }

  boolean isClosed() {
    return closed.get();
  }

  void checkOpen() {
    if (closed.get()) {
      throw new IllegalStateException("This Seawall has been closed");
    }
  }

  void checkReadable() {
    checkOpen();
    if (writesOnly) {
      throw new IllegalStateException(
          "This Seawall cannot read, because it was built with writesOnly()");
    }
  }

  SourceGuard guard(String source) {
    SourceGuard guard = guards.get(source);
    if (guard == null) {
      throw new IllegalArgumentException(
          "There is no source '%s', only %s. Declare it with Seawall.builder().source(...)."
              .formatted(source, guards.keySet()));
    }
    return guard;
  }

  Collection<SourceGuard> guards() {
    return guards.values();
  }

  /** Blocking calls are bounded by their threads. This bounds the others. */
  <T> CompletableFuture<T> runAsync(Supplier<CompletableFuture<T>> call) {
    if (!asyncCalls.tryAcquire()) {
      return CompletableFuture.failedFuture(
          new LoadRejectedException(
              LoadRejectedException.Reason.SOURCE_BUSY,
              ASYNC_CALL_LIMIT + " asynchronous reads are already under way on this node"));
    }
    return Futures.attempt(call).whenComplete((result, failure) -> asyncCalls.release());
  }

  private CallerGate gateFor(CallerRules rules) {
    return link == null
        ? new CallerGate(rules, clock, keySpace, null, () -> 1)
        : new CallerGate(rules, clock, keySpace, link.shared.redis(), link.roll::nodes);
  }

  private void maintain() {
    caches.filters().forEach(KeyFilter::maintain);
    if (callers != null) {
      callers.maintain();
    }
  }

  private void tick() {
    clock.tick();
    long now = clock.now();
    loads.forEach(load -> load.tick(now));
    guards().forEach(SourceGuard::tick);
    waiters.tick(now);
    journal.prune(now, link == null ? now - SHORTEST_MEMORY_MILLIS : link.safeBefore());
  }
}
