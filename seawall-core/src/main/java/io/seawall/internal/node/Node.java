package io.seawall.internal.node;

import io.seawall.Callers;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.SourceStatus;
import io.seawall.internal.cache.Commits;
import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.callers.CallerGate;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.NodeState;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.key.Tenants;
import io.seawall.internal.load.Waiters;
import io.seawall.internal.local.LocalMemory;
import io.seawall.internal.local.PauseGuard;
import io.seawall.internal.monitor.DefaultMonitor;
import io.seawall.internal.monitor.MonitorTask;
import io.seawall.internal.monitor.RedisHealth;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.store.Intents;
import io.seawall.internal.store.redis.RedisLink;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.time.PauseDetector;
import io.seawall.internal.value.TrustedClasses;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Starts, runs and closes what all caches of one {@code Seawall} share. */
public final class Node {
  private static final long BANS_AT_START_MILLIS = 1_000;
  private static final long MONITOR_TICK_MILLIS = 100;

  /** A put keeps its value only while the journal can tell that no later write has come. */
  private static final long MIN_JOURNAL_MILLIS = 5_000;

  private final TrustedClasses trustedClasses = new TrustedClasses();
  private final Threads threads = new Threads();
  private final Map<String, SourceGuard> guards = new LinkedHashMap<>();
  private final Set<LongConsumer> onEachTick = ConcurrentHashMap.newKeySet();
  private final List<KeyFilter> filters = new CopyOnWriteArrayList<>();
  private final NodeClock clock;
  private final NodeState state;
  private final Waiters waiters;
  private final CoherenceRegistry coherence;
  private final PauseGuard pauses;
  private final @Nullable RedisLifecycle redis;
  private final @Nullable CallerGate callers;
  private final DefaultMonitor monitor;
  private final MonitorTask monitorTask;
  private final CacheFactory caches;
  private final TagCache tagCache = new TagCache();
  private final PauseDetector tickerPauses = new PauseDetector();

  private Node(NodeSettings settings) {
    clock = settings.clock();
    state = new NodeState(settings.writesOnly());
    waiters = new Waiters(clock, settings.maxSlowWaiters());
    KeySpace keySpace = new KeySpace(settings.namespace());
    coherence = new CoherenceRegistry(keySpace.idOf(Tags.CACHE), clock, this::isBehindProxy);
    settings.sources().forEach(source -> guards.put(source.name(), new SourceGuard(source, clock)));

    redis = settings.redis() == null ? null : connect(settings, settings.redis(), keySpace);
    RedisLink link = redis == null ? null : redis.link;
    Redis client = link == null ? null : link.redis();

    pauses = pauseGuard(link);
    callers =
        settings.callers() == null
            ? null
            : new CallerGate(
                settings.callers(),
                clock,
                keySpace,
                client,
                redis == null ? () -> 1 : redis::liveNodes);
    monitor =
        new DefaultMonitor(
            settings.namespace(),
            settings.name(),
            settings.alerts(),
            client,
            state,
            this::status,
            callers,
            clock);
    monitorTask =
        new MonitorTask(
            monitor,
            settings.alerts(),
            client,
            redis == null ? () -> false : redis::hasStuckWrites,
            coherence::failoverEpoch,
            clock);
    var async =
        new AsyncDriver(
            threads.steps, Objects.requireNonNullElse(settings.executor(), threads.loaders));
    caches =
        new CacheFactory(
            settings,
            state,
            threads,
            async,
            waiters,
            onEachTick,
            new LocalMemory(settings.localHeapBytes(), pauses, coherence.watches()),
            coherence,
            new Commits(settings.transactions(), link == null ? Intents.NONE : link.intents()),
            DependencyParts.of(keySpace, link, coherence, clock, () -> tagCache().writer()),
            filters,
            link,
            callers,
            monitor);
  }

  public static Node start(NodeSettings settings) {
    EarlyInitialization.run();
    Node node = new Node(settings);
    node.threads.everyTick(node.threads.ticker, node::tick);
    node.threads.everyTick(node.threads.link, node::maintain);
    node.watchHeap();
    try {
      if (node.redis != null && node.redis.start() && node.callers != null) {
        Futures.await(node.callers.loaded(), BANS_AT_START_MILLIS);
      }
    } catch (RuntimeException e) {
      node.close();
      throw e;
    }
    node.threads.every(
        MONITOR_TICK_MILLIS,
        node.threads.monitor,
        settings.writesOnly() ? node.monitorTask::measureIfDue : node.monitorTask::runIfDue);
    return node;
  }

  public <K, V> GuardedCache<K, V> cache(CacheDefinition<K, V> definition) {
    state.checkOpen();
    String source = definition.settings().source();
    SourceGuard guard = guards.get(source);
    if (guard == null) {
      throw new IllegalArgumentException(
          "There is no source '%s', only %s. Declare it with Seawall.builder().source(...)."
              .formatted(source, guards.keySet()));
    }
    if (definition.dependencies().inUse()) {
      // A failover may lose other nodes' invalidations, which only a cache that exists remembers.
      tagCache();
    }
    return caches.create(definition, guard);
  }

  public DefaultGuardedCache<String, String> tagCache() {
    return tagCache.get(
        definition -> caches.create(definition, guards.values().iterator().next()),
        caches.shared().tags());
  }

  /**
   * Invalidates a tenant's tag. Like any clear it may follow inserts, so the filters are built
   * anew.
   */
  public boolean clearTenants(String tag) {
    Tenants tenants = tenants();
    if (tenants != null && tenants.all() != null) {
      filters.forEach(KeyFilter::clearedHere);
    }
    return tagCache().invalidate(tag);
  }

  /** What to invalidate in the {@link #tagCache} for the calling thread's tenant. */
  public List<String> tagKeys(Collection<String> tags) {
    Tenants tenants = tenants();
    String tenant = tenants == null ? null : tenants.current().get();
    return tags.stream().flatMap(tag -> Tags.toInvalidate(tag, tenant).stream()).toList();
  }

  public @Nullable Tenants tenants() {
    return caches.node().tenants();
  }

  public KeySpace keySpace() {
    return caches.keySpace();
  }

  public TrustedClasses trustedClasses() {
    return trustedClasses;
  }

  public boolean hasRedis() {
    return redis != null;
  }

  public @Nullable Callers callers() {
    return callers;
  }

  public DefaultMonitor monitor() {
    return monitor;
  }

  /** How many leases this node has been granted, and has not ended. */
  public long openLeases() {
    return redis == null ? 0 : redis.link.openLeases().sum();
  }

  /** Checks all deadlines without waiting for the next tick, for a clock that has skipped. */
  public CompletableFuture<Void> tickNow() {
    return CompletableFuture.runAsync(this::tick, threads.ticker);
  }

  public NodeStatus status() {
    List<SourceStatus> sources = guards.values().stream().map(SourceGuard::status).toList();
    return redis != null
        ? redis.status(waiters.count(), sources, monitorTask.redisHealth())
        : new NodeStatus(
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

  public void close() {
    if (!state.close()) {
      return;
    }
    pauses.close();
    waiters.close();
    filters.forEach(KeyFilter::close);
    monitorTask.close();
    if (redis != null) {
      redis.close();
    }
    threads.close();
  }

  private RedisLifecycle connect(NodeSettings settings, RedisConfig config, KeySpace keySpace) {
    return new RedisLifecycle(
        config,
        keySpace,
        coherence,
        threads,
        clock,
        !settings.writesOnly(),
        nodes -> guards.values().forEach(guard -> guard.divideAmong(nodes)));
  }

  private PauseGuard pauseGuard(@Nullable RedisLink link) {
    return link == null
        ? PauseGuard.withoutLog(clock)
        : new PauseGuard(clock, link.log()::lag, link.log()::catchUp);
  }

  private void watchHeap() {
    threads.watchdog.restarts(() -> threads.runOnLink(this::restart));
    guards.values().forEach(guard -> threads.watchdog.givesUp(guard::permits, guard::giveUp));
    threads.watchdog.restarts(state.asyncPuts::reset);
    threads.watchdog.start();
  }

  /**
   * The heap has run out, so an invalidation may have been cut short. Local entries are distrusted
   * at once, since a restart can be slow, and again for what is missed during it.
   */
  private void restart() {
    coherence.onLogGap();
    try {
      if (redis != null && !state.isClosed()) {
        redis.restart();
      }
    } finally {
      coherence.onLogGap();
    }
  }

  private void maintain() {
    pauses.check();
    filters.forEach(KeyFilter::maintain);
    if (callers != null) {
      callers.maintain();
    }
    if (redis != null) {
      RedisHealth health = monitorTask.redisHealth();
      redis
          .link
          .tombstones()
          .resize(health.memoryUsed(), health.memoryLimit(), Math.max(1, redis.liveNodes()));
    }
  }

  private void tick() {
    long now = clock.now();
    onEachTick.forEach(task -> task.accept(now));
    // Loads that stood still with this process get a moment to end before they count as hung.
    if (!tickerPauses.hasJustResumed(clock.uptime())) {
      guards.values().forEach(SourceGuard::tick);
    }
    waiters.tick(now);
    coherence.prune(redis == null ? now - MIN_JOURNAL_MILLIS : redis.safeBefore());
  }

  private boolean isBehindProxy() {
    return redis != null && redis.link.redis().mayHideShards();
  }
}
