package io.seawall.internal.coherence;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.local.Watches;
import io.seawall.internal.store.ChangeListener;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The {@link Coherence} of each cache on a node, and the records of writes that they share. */
public final class CoherenceRegistry implements ChangeListener {
  private final Map<Long, Coherence<?>> byId = new ConcurrentHashMap<>();
  private final PeerWrites peerWrites = new PeerWrites();
  private final Watches watches = new Watches();
  private final AtomicLong lastWatchedWrite = new AtomicLong(Lifetime.NEVER);
  private final WriteTimes drops = new WriteTimes();
  private final WriteTimes replacedTagWrites = new WriteTimes();
  private volatile long lastDrop = Lifetime.NEVER;
  private volatile boolean hasDependentCache;
  private final long tagCacheId;
  private volatile long lostTrackAt = Lifetime.NEVER;
  private final RecentWrites recentWrites;
  private final PendingInvalidations pending;
  private final NodeClock clock;

  public CoherenceRegistry(long tagCacheId, NodeClock clock, BooleanSupplier behindProxy) {
    this.clock = clock;
    this.tagCacheId = tagCacheId;
    recentWrites = new RecentWrites(clock, behindProxy);
    pending = new PendingInvalidations(recentWrites, clock);
  }

  /** Adds a cache, which from now on receives the writes of other nodes. */
  public <V> Coherence<V> register(
      long id, CacheSettings<?, V> settings, LocalTier<V> local, SharedStore store) {
    var cache =
        new Coherence<>(
            id,
            settings,
            local,
            store,
            recentWrites,
            pending,
            peerWrites,
            invalidation -> onDrop(id, invalidation));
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
    peerWrites.times.record(idOf(cacheId, invalidation), clock.nowNanos());
    Coherence<?> cache = byId.get(cacheId);
    if (cache != null) {
      long writtenAt =
          invalidation instanceof Invalidation.Key ? clock.now() : cache.store().clearedAt();
      peerWrites.record(cache, invalidation, writtenAt);
      cache.onPeerWrite(invalidation);
    } else {
      onDrop(cacheId, invalidation);
    }
  }

  @Override
  public void onReplacedWrite(long cacheId, long fingerprint, long writtenAt) {
    if (cacheId == tagCacheId) {
      replacedTagWrites.record(fingerprint, NodeClock.toNanos(Math.min(writtenAt, clock.now())));
    }
  }

  @Override
  public void onLogGap() {
    lostTrackAt = clock.now();
    peerWrites.times.forgetUpTo(clock.nowNanos());
    byId.values().forEach(cache -> cache.onPeerWrite(Invalidation.All.LOG_GAP));
  }

  /** Another Redis process holds the data now, and may lack any write since this time. */
  public void onFailover(long safeBefore) {
    peerWrites.onFailover(safeBefore);
    pending.onFailover();
    lostTrackAt = clock.now();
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

  public Watches watches() {
    return watches;
  }

  boolean isTag(WriteTarget target) {
    return target.cacheId() == tagCacheId;
  }

  /** Whether the store may lack a write of the target by this node. */
  boolean isPending(WriteTarget target) {
    Coherence<?> cache = byId.get(target.cacheId());
    return cache != null && cache.hasUnsentWrite(target.key());
  }

  /** Whether a proxy may hide a failover that has lost this node's write since that time. */
  boolean mayHaveLostWriteOf(WriteTarget target, long storedAt) {
    CacheKey key = target.key();
    return key != null && recentWrites.mayHaveLost(key, storedAt);
  }

  /** The target's last write that this node has made or heard of, unless it has forgotten that. */
  long knownWriteOf(WriteTarget target) {
    return Math.max(recentWrites.times.known(target.id()), peerWrites.times.known(target.id()));
  }

  /** As far as this node has heard, the target was not written after this time. */
  long latestWriteOf(WriteTarget target) {
    long written =
        Math.max(recentWrites.times.latest(target.id()), peerWrites.times.latest(target.id()));
    return isTag(target) ? written : Math.max(written, lastDropOf(target));
  }

  /** Every write of the target up to this time has been applied here. */
  long lastDropOf(WriteTarget target) {
    return drops.known(target.id());
  }

  long ownWriteNanosOf(WriteTarget target) {
    return recentWrites.times.knownNanos(target.id());
  }

  long ownWriteBeforeLastNanosOf(WriteTarget tag) {
    return recentWrites.writeBeforeLastNanos(requireNonNull(tag.key()));
  }

  long peerWriteNanosOf(WriteTarget target) {
    return peerWrites.times.latestNanos(target.id());
  }

  /**
   * The tag's last write that the store no longer shows, because this node has written it since.
   */
  long replacedWriteOf(WriteTarget tag) {
    return replacedTagWrites.latest(tag.id());
  }

  long lastDrop() {
    return lastDrop;
  }

  /**
   * Breaks the target's watch. That must wait for the drop, because until then a loader can read
   * the old local entry:
   *
   * <pre>
   * writer   records a clear, breaks its watch ............................. drops the entry
   * loader                                      begins, reads the old entry ............... would store
   * </pre>
   */
  private void onDrop(long cacheId, Invalidation invalidation) {
    if (invalidation == Invalidation.All.LOG_GAP) {
      return;
    }
    long target = idOf(cacheId, invalidation);
    if (hasDependentCache) {
      long nanos = clock.nowNanos();
      drops.record(target, nanos);
      lastDrop = NodeClock.toMillis(nanos);
    }
    // A node hears of its own clear a second time, when the watch is gone already.
    if (watches.onWrite(target)
        || cacheId == tagCacheId
        || invalidation == Invalidation.All.CLEARED) {
      noteWatchedWrite(clock.now());
    }
  }

  /** Some cache of this node depends on what its loader reads. */
  public void onDependentCache() {
    hasDependentCache = true;
  }

  long invalidBefore(WriteTarget target) {
    return peerWrites.invalidBefore(target.cacheId(), target.id());
  }

  /** Up to this time, a write may have left a watch whole. */
  long lostTrackAt() {
    return lostTrackAt;
  }

  long lastWatchedWrite() {
    return lastWatchedWrite.get();
  }

  void noteWatchedWrite(long time) {
    lastWatchedWrite.accumulateAndGet(Math.min(time, clock.now()), Math::max);
  }

  /** See {@link WriteTarget#id}. */
  private static long idOf(long cacheId, Invalidation invalidation) {
    return invalidation instanceof Invalidation.Key key ? key.fingerprint() : cacheId;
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
