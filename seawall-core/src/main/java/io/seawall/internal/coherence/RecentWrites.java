package io.seawall.internal.coherence;

import static io.seawall.internal.time.NodeClock.toMillis;
import static io.seawall.internal.time.NodeClock.toNanos;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * This node's recent writes: their times, which show the loads that fall into a lag window, and a
 * journal of what to repeat after a failover. Writes that do not fit the journal are repeated as a
 * clear of their cache.
 */
public final class RecentWrites {
  static final int LIMIT = 50_000;

  private static final CompletableFuture<?> SENT = Futures.done();

  /** A put or an invalidation. */
  public static final class KeyWrite {
    public final long at;

    /** When the key was written before, by itself or with its whole cache. */
    public final long previousAt;

    final long previousOfKeyNanos;
    final InvalidationTarget cache;
    public final CacheKey key;
    private volatile boolean superseded;

    private CompletableFuture<?> earlierSent = SENT;

    /** Completes once this write and the key's earlier ones have been sent. */
    private CompletableFuture<?> sent = SENT;

    /** When the store received it. That is later than {@link #at} if it had to be retried. */
    private long deliveredAt;

    /** The earliest that {@link #at} has been on the store's clock, whose offset moves. */
    private long storeTime = Long.MAX_VALUE;

    private KeyWrite(
        InvalidationTarget cache, CacheKey key, long at, long previousOfKeyNanos, long clearedAt) {
      this.cache = cache;
      this.key = key;
      this.at = at;
      this.previousOfKeyNanos = previousOfKeyNanos;
      previousAt = Math.max(toMillis(previousOfKeyNanos), clearedAt);
      deliveredAt = at;
    }

    /** Whether a later write has come, or the journal can no longer tell. */
    public boolean isSuperseded() {
      return superseded;
    }

    /** Completes once the key's earlier writes have been sent. */
    public CompletableFuture<?> earlierSent() {
      return earlierSent;
    }

    public Invalidation invalidation() {
      return new Invalidation.Key(key.fingerprint());
    }
  }

  /**
   * A write to a whole cache.
   *
   * @param generation one that the store is known to have begun afterwards, or zero
   * @param deliveredAt when the store last received it, or one of the writes that it replaces
   */
  public record CacheWideWrite(
      InvalidationTarget cache, long at, long generation, long deliveredAt) {
    CacheWideWrite(InvalidationTarget cache, long at) {
      this(cache, at, 0, at);
    }
  }

  private final Map<CacheKey, KeyWrite> writes = new LinkedHashMap<>();
  private final Map<InvalidationTarget, CacheWideWrite> cacheWide = new HashMap<>();
  private final NodeClock clock;
  private final BooleanSupplier behindProxy;
  final WriteTimes times = new WriteTimes();

  RecentWrites(NodeClock clock, BooleanSupplier behindProxy) {
    this.clock = clock;
    this.behindProxy = behindProxy;
  }

  /** For a write that is not sent at once, but by the time that {@code sent} completes. */
  synchronized KeyWrite recordDelayed(
      InvalidationTarget cache, CacheKey key, CompletableFuture<?> sent) {
    KeyWrite write = record(cache, key);
    write.sent = sent;
    return write;
  }

  synchronized KeyWrite record(InvalidationTarget cache, CacheKey key) {
    long nanos = clock.nowNanos();
    KeyWrite write =
        new KeyWrite(
            cache,
            key,
            toMillis(nanos),
            times.knownNanos(key.fingerprint()),
            times.known(cache.id()));
    times.record(key.fingerprint(), nanos);
    KeyWrite earlier = writes.remove(key);
    if (earlier != null) {
      earlier.superseded = true;
      write.earlierSent = earlier.sent;
      write.sent = earlier.sent;
    }
    append(write);
    return write;
  }

  synchronized CacheWideWrite recordClear(InvalidationTarget cache) {
    for (KeyWrite write : writes.values()) {
      if (write.cache == cache) {
        write.superseded = true;
      }
    }
    long nanos = clock.nowNanos();
    CacheWideWrite clear = new CacheWideWrite(cache, toMillis(nanos));
    cacheWide.put(cache, clear);
    times.record(cache.id(), nanos);
    return clear;
  }

  /**
   * Remembers the generation that a clear began. If that survives a failover, it is not repeated.
   */
  synchronized void acknowledge(CacheWideWrite clear, long generation) {
    merge(new CacheWideWrite(clear.cache(), clear.at(), generation, clock.now()));
  }

  /**
   * The store has just received a retried write. However old that is, a failover can lose it now.
   */
  synchronized void acknowledge(InvalidationTarget cache, CacheKey key, long writtenAt) {
    KeyWrite known = writes.remove(key);
    KeyWrite write =
        known != null
            ? known
            : new KeyWrite(cache, key, writtenAt, toNanos(Lifetime.NEVER), Lifetime.NEVER);
    write.deliveredAt = clock.now();
    append(write);
  }

  /** When the key was last written, by itself or with its whole cache. */
  long lastWrite(InvalidationTarget cache, CacheKey key) {
    return Math.max(times.latest(key.fingerprint()), times.known(cache.id()));
  }

  /** The key was not written after this time, apart from its last write. */
  synchronized long writeBeforeLastNanos(CacheKey key) {
    KeyWrite last = writes.get(key);
    return last == null ? times.latestNanos(key.fingerprint()) : last.previousOfKeyNanos;
  }

  synchronized void onSent(KeyWrite write) {
    write.storeTime = Math.min(write.storeTime, clock.toRedis(write.at));
  }

  /** Whether a proxy may hide a failover that has lost the key's write since that time. */
  boolean mayHaveLost(CacheKey key, long storedAt) {
    return behindProxy.getAsBoolean() && mayHaveReplaced(key, storedAt);
  }

  /**
   * Whether the key was written after that time, so recently that a failover could still lose it.
   */
  synchronized boolean mayHaveReplaced(CacheKey key, long storedAt) {
    KeyWrite write = writes.get(key);
    return write != null && clock.toRedis(storedAt) < write.storeTime;
  }

  synchronized List<KeyWrite> writes() {
    return List.copyOf(writes.values());
  }

  synchronized List<CacheWideWrite> cacheWideWrites() {
    return List.copyOf(cacheWide.values());
  }

  /** Drops the writes that the store received before {@code safeBefore}. */
  synchronized void prune(long safeBefore) {
    for (Iterator<KeyWrite> oldestFirst = writes.values().iterator(); oldestFirst.hasNext(); ) {
      KeyWrite write = oldestFirst.next();
      if (write.deliveredAt >= safeBefore) {
        break;
      }
      write.superseded = true;
      oldestFirst.remove();
    }
    cacheWide.values().removeIf(all -> all.deliveredAt() < safeBefore);
  }

  private void append(KeyWrite write) {
    onSent(write);
    writes.put(write.key, write);
    if (writes.size() > LIMIT) {
      KeyWrite oldest = writes.values().iterator().next();
      writes.remove(oldest.key);
      oldest.superseded = true;
      merge(new CacheWideWrite(oldest.cache, oldest.at, 0, oldest.deliveredAt));
    }
  }

  private void merge(CacheWideWrite write) {
    CacheWideWrite old = cacheWide.getOrDefault(write.cache(), write);
    CacheWideWrite later = write.at() >= old.at() ? write : old;
    long deliveredAt = Math.max(old.deliveredAt(), write.deliveredAt());
    cacheWide.put(
        write.cache(),
        new CacheWideWrite(later.cache(), later.at(), later.generation(), deliveredAt));
  }
}
