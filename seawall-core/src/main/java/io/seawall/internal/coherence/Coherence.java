package io.seawall.internal.coherence;

import static io.seawall.internal.time.NodeClock.toMillis;
import static io.seawall.internal.time.NodeClock.toNanos;

import io.seawall.internal.coherence.RecentWrites.CacheWideWrite;
import io.seawall.internal.coherence.RecentWrites.KeyWrite;
import io.seawall.internal.concurrent.HeapWatchdog;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.local.LocalEntry;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.NoStore;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.SharedStore;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an entry of one cache is still valid. Every invalidation passes through here,
 * from this node or from another, and so does every value that a read takes from the shared store.
 */
public final class Coherence<V> implements InvalidationTarget {
  /** Half of the shortest time for which the store keeps the time of a write. */
  private static final long STORE_REMEMBERS_MILLIS = 500;

  private final long id;
  private final CacheSettings<?, V> settings;
  private final LocalTier<V> local;
  private final SharedStore store;
  private final RecentWrites recentWrites;
  private final PendingInvalidations pending;
  private final PeerWrites peerWrites;
  private final List<InvalidationListener> listeners = new CopyOnWriteArrayList<>();
  private final List<InvalidationListener> peerListeners = new CopyOnWriteArrayList<>();
  private final Queue<CacheWideWrite> clearsInProgress = new ConcurrentLinkedQueue<>();
  private final AtomicInteger writesInProgress = new AtomicInteger();
  private long ownClearBeforeLastNanos = toNanos(Lifetime.NEVER);

  /** Hears of an invalidation once the local tier has applied it. */
  private final InvalidationListener afterDrop;

  Coherence(
      long id,
      CacheSettings<?, V> settings,
      LocalTier<V> local,
      SharedStore store,
      RecentWrites recentWrites,
      PendingInvalidations pending,
      PeerWrites peerWrites,
      InvalidationListener afterDrop) {
    this.id = id;
    this.settings = settings;
    this.local = local;
    this.store = store;
    this.recentWrites = recentWrites;
    this.pending = pending;
    this.peerWrites = peerWrites;
    this.afterDrop = afterDrop;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public String name() {
    return settings.name();
  }

  @Override
  public long sourceLag() {
    return settings.sourceLag();
  }

  /** Whether a load that begins after a write is sure to see it. */
  public boolean readsPrimary() {
    return settings.readsPrimary();
  }

  @Override
  public SharedStore store() {
    return store;
  }

  // Reads

  /**
   * The store, unless the key is local, or the store may hold a value that this node has replaced.
   */
  public SharedStore storeForRead(CacheKey key) {
    return key.isLocal() || hasUnsentWrite(key) ? NoStore.INSTANCE : store;
  }

  /** Null asks only for a clear. */
  boolean hasUnsentWrite(@Nullable CacheKey key) {
    return !clearsInProgress.isEmpty() || pending.contains(this, key);
  }

  /**
   * Changes when the key is invalidated, or Redis fails over. Take it before {@link #storeForRead}.
   */
  public long versionOf(CacheKey key) {
    return (long) pending.failoverEpoch() << Integer.SIZE
        | Integer.toUnsignedLong(local.invalidationVersion(key));
  }

  /**
   * The part of the store's answer that is valid. A failover can bring back a value that a write
   * had replaced. Behind a proxy it can do so while the connection stays open, before this node's
   * next health check.
   */
  public ReadResult validate(CacheKey key, long version, ReadResult answer) {
    if ((int) (version >>> Integer.SIZE) != pending.failoverEpoch()) {
      return ReadResult.UNREACHED;
    }
    if (answer.value() == null) {
      return answer;
    }
    long storedAt = answer.value().lifetime().storedAt();
    boolean replaced =
        storedAt < peerWrites.invalidBefore(id, key.fingerprint())
            || recentWrites.mayHaveLost(key, storedAt);
    return replaced ? answer.withoutValue() : answer;
  }

  /**
   * Copies an entry from the store to the local tier. The version prevents this race:
   *
   * <pre>
   * reader   asks Redis, which answers row 1 ................................ would store it
   * writer          commits row 2, removes the entry from Redis and the local tier
   * </pre>
   */
  public void keepIfUnchanged(KeyRef<?> key, long version, Entry<V> entry) {
    local.store(key, entry, () -> local.invalidationVersion(key.name()) == (int) version);
  }

  /** Whether a local entry needs no check against the store. */
  public boolean isTrusted(LocalEntry<V> entry, long now) {
    if (entry.isLocalOnly() && store.logLag() < LogPosition.MAX_LAG_MILLIS) {
      // The store has nothing to check it against, and any write would have removed it.
      local.renew(entry);
    }
    return entry.isTrusted(now);
  }

  // Loads

  /** When this node last wrote the key, by itself or with the whole cache. */
  public long lastOwnWrite(CacheKey key) {
    return recentWrites.lastWrite(this, key);
  }

  /** Until when the source may lag behind this node's write at that time, or behind any clear. */
  public long lagWindowEnd(long ownWrite) {
    long clearedAt = sourceLag() == 0 ? Lifetime.NEVER : store.clearedAt();
    return Math.max(ownWrite, clearedAt) + sourceLag();
  }

  /** Whether every write since that read can still be detected, in the store or in the log. */
  public boolean canDetectWritesSince(SourceReadTime read, long now) {
    return read.watched()
        ? store.logLag() < Math.max(STORE_REMEMBERS_MILLIS, sourceLag())
        : now - read.at() < sourceLag();
  }

  // Writes

  /** A closing node waits until this count is zero. */
  public AtomicInteger writesInProgress() {
    return writesInProgress;
  }

  /** The key as other caches and nodes name it, or the whole cache for null. */
  public WriteTarget targetOf(@Nullable CacheKey key) {
    return new WriteTarget(id, sourceLag(), key);
  }

  public KeyWrite beginWrite(CacheKey key) {
    return recentWrites.record(this, key);
  }

  /** See {@link KeyWrite#earlierSent}. */
  public KeyWrite beginDelayedWrite(CacheKey key, CompletableFuture<?> sent) {
    return recentWrites.recordDelayed(this, key, sent);
  }

  /**
   * Whether another write of the key may have come between that time and this write.
   *
   * @param storeChecks whether the store will compare them, which it can for one lag window
   */
  public boolean wasWrittenSince(KeyWrite write, long nanos, boolean storeChecks) {
    boolean storeDecides =
        storeChecks && write.at - toMillis(nanos) < Math.max(sourceLag(), STORE_REMEMBERS_MILLIS);
    return write.previousOfKeyNanos > nanos
        || (!storeDecides && peerWrites.times.latestNanos(write.key.fingerprint()) > nanos);
  }

  public boolean hasHeardOfWriteSince(KeyWrite write, long nanos) {
    return peerWrites.times.knownNanos(write.key.fingerprint()) > nanos;
  }

  public boolean wasClearedSince(long nanos) {
    return recentWrites.times.latestNanos(id) > nanos || mayPeerHaveClearedSince(nanos);
  }

  /** Whether there was another clear since that time than the one that this node has just made. */
  public synchronized boolean wasClearedTwiceSince(long nanos) {
    return ownClearBeforeLastNanos > nanos
        || recentWrites.times.hasForgottenSince(nanos)
        || mayPeerHaveClearedSince(nanos);
  }

  private boolean mayPeerHaveClearedSince(long nanos) {
    return store.clearedByPeerAt() > SourceReadTime.clearlyBefore(toMillis(nanos));
  }

  /**
   * That time, in milliseconds for the store's check. This node's previous write must not look
   * later than it was, unless the write that the store shows may be another node's.
   */
  public long racesAfter(KeyWrite write, long nanos) {
    long start = SourceReadTime.clearlyBefore(toMillis(nanos));
    return hasHeardOfWriteSince(write, nanos)
        ? start
        : Math.max(start, toMillis(write.previousOfKeyNanos) + SourceReadTime.CLOCK_ERROR_MILLIS);
  }

  /** Until the store has answered, a reader here could take the old value from it once more. */
  public void endWrite(KeyWrite write, boolean acknowledged) {
    recentWrites.onSent(write);
    if (!acknowledged) {
      pending.add(this, write.key, write.at);
    }
    invalidateLocally(write.invalidation());
  }

  /** Reads skip the store until the clear ends, because they would take old entries for valid. */
  public synchronized CacheWideWrite beginClear() {
    ownClearBeforeLastNanos = recentWrites.times.knownNanos(id);
    CacheWideWrite clear = recentWrites.recordClear(this);
    clearsInProgress.add(clear);
    return clear;
  }

  /** The new generation is null if the store did not acknowledge the clear. */
  public void endClear(CacheWideWrite clear, @Nullable Long generation) {
    if (generation == null) {
      pending.add(clear);
    } else {
      recentWrites.acknowledge(clear, generation);
    }
    clearsInProgress.remove(clear);
  }

  /**
   * After the heap has run out, a clear may never end. It is retried, as one that the store did not
   * take.
   */
  public void watchWith(HeapWatchdog watchdog) {
    watchdog.givesUp(() -> clearsInProgress, clear -> endClear(clear, null));
  }

  /**
   * Invalidates the key on this node and, if {@code stillValid}, stores the entry in the same step.
   */
  public void replaceLocally(KeyRef<?> key, Entry<V> entry, BooleanSupplier stillValid) {
    Invalidation invalidation = new Invalidation.Key(key.fingerprint());
    notifyListeners(invalidation);
    local.replace(key, entry, stillValid);
    afterDrop.onInvalidation(invalidation);
  }

  // Invalidations

  /**
   * The listeners come first, and single flight is one of them. So a load that finds its flight
   * still valid has stored its value before the local tier is touched.
   */
  @Override
  public void invalidateLocally(Invalidation invalidation) {
    notifyListeners(invalidation);
    local.invalidate(invalidation);
    afterDrop.onInvalidation(invalidation);
  }

  void onPeerWrite(Invalidation invalidation) {
    peerListeners.forEach(listener -> listener.onInvalidation(invalidation));
    invalidateLocally(invalidation);
  }

  /** Listens to the writes of all nodes. */
  public void addListener(InvalidationListener listener) {
    listeners.add(listener);
  }

  /** Listens to the writes of other nodes only. */
  public void addPeerListener(InvalidationListener listener) {
    peerListeners.add(listener);
  }

  public void removeListener(InvalidationListener listener) {
    listeners.remove(listener);
    peerListeners.remove(listener);
  }

  /** The fingerprints of the keys that this node has written recently. */
  public LongStream recentOwnWrites() {
    return recentWrites.writes().stream()
        .filter(write -> write.cache == this)
        .mapToLong(write -> write.key.fingerprint());
  }

  private void notifyListeners(Invalidation invalidation) {
    for (InvalidationListener listener : listeners) {
      listener.onInvalidation(invalidation);
    }
  }
}
