package io.seawall.internal.node;

import io.seawall.internal.cache.CacheReader;
import io.seawall.internal.cache.CacheWriter;
import io.seawall.internal.cache.Commits;
import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.cache.EntryInspector;
import io.seawall.internal.cache.TransactionBuffer;
import io.seawall.internal.callers.CallerGate;
import io.seawall.internal.callers.CallerReadListener;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.concurrent.NodeState;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.Steps;
import io.seawall.internal.filter.FilterRules;
import io.seawall.internal.filter.FilterStore;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.load.KeyLoad;
import io.seawall.internal.load.LoadCoordinator;
import io.seawall.internal.load.LoadMerger;
import io.seawall.internal.load.Rejections;
import io.seawall.internal.load.SingleFlight;
import io.seawall.internal.load.SourceLoader;
import io.seawall.internal.load.UnannouncedWrites;
import io.seawall.internal.load.WaitPolicy;
import io.seawall.internal.load.Waiters;
import io.seawall.internal.local.LocalMemory;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.monitor.CacheMonitor;
import io.seawall.internal.monitor.DefaultMonitor;
import io.seawall.internal.monitor.StatsRecorder;
import io.seawall.internal.read.MissRate;
import io.seawall.internal.read.ReadPath;
import io.seawall.internal.read.RefreshPolicy;
import io.seawall.internal.read.StrictFilter;
import io.seawall.internal.source.CacheHealth;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.store.EntryCodec;
import io.seawall.internal.store.NoStore;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.store.redis.RedisLink;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.warmup.HotKeyWarmUp;
import io.seawall.internal.warmup.Readiness;
import io.seawall.internal.warmup.WarmUp;
import io.seawall.internal.write.WritePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the parts of a cache, and connects them to those that the node shares.
 *
 * @param redis null on a node without Redis
 * @param filters the node's filters, which it maintains
 */
record CacheFactory(
    NodeSettings node,
    NodeState state,
    Threads threads,
    AsyncDriver async,
    Waiters waiters,
    Set<LongConsumer> onEachTick,
    LocalMemory memory,
    CoherenceRegistry registry,
    Commits commits,
    DependencyParts shared,
    List<KeyFilter> filters,
    @Nullable RedisLink redis,
    @Nullable CallerGate callers,
    DefaultMonitor monitor) {

  /** What the read path and the write path both use. */
  private record Tiers<K, V>(
      KeyAdmission<K> admission,
      LocalTier<V> local,
      Coherence<V> coherence,
      CacheDependencies<K, V> dependencies,
      EntryCodec<V> codec) {}

  <K, V> DefaultGuardedCache<K, V> create(CacheDefinition<K, V> definition, SourceGuard guard) {
    CacheSettings<K, V> settings = definition.settings();
    KeyCodec<K> keys = definition.keys();
    NodeClock clock = node.clock();
    var stats = new StatsRecorder(clock);
    Tiers<K, V> tiers = tiers(definition, stats);
    KeyAdmission<K> admission = tiers.admission();
    LocalTier<V> local = tiers.local();
    Coherence<V> coherence = tiers.coherence();
    EntryCodec<V> codec = tiers.codec();
    CacheHealth health = guard.newCache(settings.name());
    var unannounced =
        new UnannouncedWrites<>(local, coherence.store(), settings.sourceLag(), clock);
    LoadCoordinator<K, V> loads = loads(definition, tiers, guard, health, unannounced, stats);

    var readPath = readPath(settings, tiers, loads, stats);
    var steps = new Steps(settings.name(), redis != null, node.interceptor());
    var writePath = new WritePath<>(coherence, tiers.dependencies(), admission, stats, steps);
    var buffer = new TransactionBuffer<>(commits, writePath, loads, coherence, clock);
    var reader = new CacheReader<>(readPath, buffer, async, threads.callbacks, steps, state, clock);
    var writer =
        new CacheWriter<>(
            settings, keys, codec, writePath, buffer, shared.tagWriter(), state, clock);

    var cache =
        new DefaultGuardedCache<>(
            settings.name(),
            keys,
            admission,
            local,
            definition.loader(),
            reader,
            writer,
            callers == null ? stats : new CallerReadListener(callers, stats),
            shared.tracking(),
            () -> stats.snapshot(local.size(), loads.flights().size(), local.absentMarkers()),
            warmUp(definition, admission.filter(), reader, loads, coherence));
    if (settings.name().equals(Tags.CACHE)) {
      return cache;
    }
    var inspector =
        new EntryInspector<>(
            keys, admission, local, coherence, tiers.dependencies(), codec, writer, clock);
    monitor.add(
        new CacheMonitor(
            cache,
            settings.source(),
            stats,
            inspector,
            unannounced,
            health::longestLoad,
            node.alerts(),
            clock));
    return cache;
  }

  private <K, V> ReadPath<K, V> readPath(
      CacheSettings<K, V> settings,
      Tiers<K, V> tiers,
      LoadCoordinator<K, V> loads,
      CacheListener listener) {
    SharedStore store = tiers.coherence().store();
    return new ReadPath<>(
        settings,
        new StrictFilter<K, V>(tiers.admission(), store),
        tiers.local(),
        tiers.coherence(),
        tiers.dependencies(),
        tiers.codec(),
        loads,
        new RefreshPolicy<>(settings, store, async, node.clock()),
        new MissRate(),
        listener,
        node.clock());
  }

  private <K, V> Tiers<K, V> tiers(CacheDefinition<K, V> definition, CacheListener listener) {
    CacheSettings<K, V> settings = definition.settings();
    long id = keySpace().idOf(settings.name());
    var local = new LocalTier<>(settings, memory, node.clock(), listener);
    SharedStore store =
        redis == null
            ? NoStore.INSTANCE
            : new RedisStore(
                redis, keySpace(), id, definition.values().schemaHash(), settings.sourceLag());
    Coherence<V> coherence = registry.register(id, settings, local, store);
    coherence.watchWith(threads.watchdog);
    if (definition.dependencies().onReads()) {
      registry.onDependentCache();
    }
    KeyFilter filter = filterOf(definition.readiness().filter(), coherence);

    return new Tiers<>(
        new KeyAdmission<>(
            settings.validKeys(),
            definition.keys(),
            filter,
            filter != null && store.isShared() && !local.isEnabled()),
        local,
        coherence,
        shared.forCache(definition, store),
        new EntryCodec<>(settings, definition.values(), listener));
  }

  private <K, V> LoadCoordinator<K, V> loads(
      CacheDefinition<K, V> definition,
      Tiers<K, V> tiers,
      SourceGuard guard,
      CacheHealth health,
      UnannouncedWrites<V> unannounced,
      CacheListener listener) {
    CacheSettings<K, V> settings = definition.settings();
    NodeClock clock = node.clock();
    var flights = new SingleFlight<V>();
    tiers.coherence().addListener(flights);
    flights.watchWith(threads.watchdog);
    tiers.coherence().addListener(unannounced);
    var waits = new WaitPolicy(settings, guard, health, waiters, clock);
    var rejections = new Rejections(settings, guard, node.maxSlowWaiters());
    var keyLoads =
        new KeyLoad.Parts<>(
            settings.expiry(),
            tiers.codec(),
            tiers.local(),
            tiers.coherence(),
            tiers.dependencies(),
            flights,
            unannounced,
            listener,
            clock);
    var source =
        new SourceLoader<>(
            settings,
            definition.keys(),
            tiers.admission(),
            tiers.dependencies(),
            guard,
            health,
            waits,
            onEachTick,
            rejections,
            listener,
            clock);
    var merger = new LoadMerger<>(definition.loader(), source, clock);
    if (settings.mergeLoads()) {
      onEachTick.add(merger::tick);
      threads.watchdog.restarts(merger::restart);
    }
    return new LoadCoordinator<>(
        flights,
        keyLoads,
        source,
        merger,
        tiers.coherence(),
        tiers.local().isEnabled(),
        waits,
        rejections,
        listener,
        clock);
  }

  KeySpace keySpace() {
    return new KeySpace(node.namespace());
  }

  private @Nullable KeyFilter filterOf(@Nullable FilterRules rules, Coherence<?> cache) {
    if (rules == null) {
      return null;
    }
    KeyFilter.Sharing sharing =
        redis == null
            ? null
            : new KeyFilter.Sharing(
                new FilterStore(redis.redis(), keySpace(), cache.name(), rules),
                new FilterFeed(redis.log(), cache, registry));
    var filter =
        new KeyFilter(
            cache.name(), rules, cache.sourceLag(), node.clock(), sharing, threads.filters);
    cache.addListener(filter);
    filters.add(filter);
    return filter;
  }

  /** Starts the cache's background work, and completes when the cache is ready. */
  private <K, V> CompletableFuture<Void> warmUp(
      CacheDefinition<K, V> definition,
      @Nullable KeyFilter filter,
      CacheReader<K, V> reader,
      LoadCoordinator<K, V> loads,
      Coherence<V> coherence) {
    CacheSettings<K, V> settings = definition.settings();
    KeyCodec<K> keys = definition.keys();
    Readiness<K, V> readiness = definition.readiness();
    List<CompletableFuture<?>> work = new ArrayList<>();
    if (filter != null) {
      work.add(filter.firstReady());
    }
    if (readiness.warmUp() != null) {
      var job =
          new WarmUp<>(
              readiness.warmUp(),
              settings,
              keys,
              reader,
              definition.loader(),
              loads,
              coherence,
              node.clock());
      work.add(CompletableFuture.runAsync(job, threads.warmUps));
    }
    if (readiness.copiesHotKeys()) {
      var job =
          new HotKeyWarmUp<>(
              settings,
              keys,
              reader,
              definition.loader(),
              () -> monitor.hotKeysOfOthers(settings.name(), keys.names()));
      work.add(CompletableFuture.runAsync(job, threads.warmUps));
    }
    return readiness.after(work, settings.name(), threads);
  }
}
