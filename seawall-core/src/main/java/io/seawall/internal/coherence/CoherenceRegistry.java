package io.seawall.internal.coherence;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.ChangeListener;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The {@link Coherence} of each cache on a node, and the records of writes that they share. */
public final class CoherenceRegistry implements ChangeListener {
  private final Map<Long, Coherence<?>> byId = new ConcurrentHashMap<>();
  private final PeerWrites peerWrites = new PeerWrites();
  private final RecentWrites recentWrites;
  private final PendingInvalidations pending;
  private final NodeClock clock;
  private final BooleanSupplier behindProxy;

  public CoherenceRegistry(NodeClock clock, BooleanSupplier behindProxy) {
    this.clock = clock;
    this.behindProxy = behindProxy;
    recentWrites = new RecentWrites(clock);
    pending = new PendingInvalidations(recentWrites, clock);
  }

  /** Adds a cache, which from now on receives the writes of other nodes. */
  public <V> Coherence<V> register(
      long id, CacheSettings<?, V> settings, LocalTier<V> local, SharedStore store) {
    var cache =
        new Coherence<>(id, settings, local, store, recentWrites, pending, peerWrites, behindProxy);
    if (byId.putIfAbsent(id, cache) != null) {
      throw new IllegalStateException(
          "This Seawall already has a cache named '%s'. Share that instance, or choose another name."
              .formatted(settings.name()));
    }
    recentWrites.times.keepFor(settings.sourceLag());
    peerWrites.times.keepFor(settings.sourceLag());
    return cache;
  }

  @Override
  public void onChange(long cacheId, Invalidation invalidation) {
    if (invalidation instanceof Invalidation.Key key) {
      peerWrites.times.record(key.fingerprint(), clock.now());
    }
    Coherence<?> cache = byId.get(cacheId);
    if (cache != null) {
      long writtenAt =
          invalidation instanceof Invalidation.Key ? clock.now() : cache.store().clearedAt();
      peerWrites.record(cache, invalidation, writtenAt);
      cache.onPeerWrite(invalidation);
    }
  }

  @Override
  public void onLogGap() {
    peerWrites.times.forgetUpTo(clock.now());
    byId.values().forEach(cache -> cache.onPeerWrite(Invalidation.All.LOG_GAP));
  }

  /** Another Redis process holds the data now, and may lack any write since this time. */
  public void onFailover(long safeBefore) {
    peerWrites.onFailover(safeBefore);
    pending.onFailover();
  }

  /** Changes at each failover. */
  public int failoverEpoch() {
    return pending.failoverEpoch();
  }

  /** No failover can lose the writes from before this time. */
  public void prune(long safeBefore) {
    recentWrites.prune(safeBefore);
  }

  public int pendingInvalidations() {
    return pending.count();
  }

  public CompletableFuture<Void> retryPendingInvalidations(Executor thread) {
    return pending.retry(thread);
  }

  public int writesInProgress() {
    return byId.values().stream().mapToInt(cache -> cache.writesInProgress().get()).sum();
  }

  /** The names of the caches with a write that the store does not have yet. */
  public List<String> cachesWithUnsentWrites() {
    return Stream.concat(
            byId.values().stream().filter(cache -> cache.writesInProgress().get() > 0),
            pending.caches())
        .map(cache -> cache.name())
        .distinct()
        .sorted()
        .toList();
  }
}
