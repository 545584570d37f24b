package io.seawall.internal.coherence;

import io.seawall.internal.coherence.RecentWrites.CacheWideWrite;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes that the store has not acknowledged, or may have lost. Until a retry succeeds, this node
 * does not read their keys from the store. A put is retried as an invalidation, because its value
 * could replace a newer one.
 */
final class PendingInvalidations {
  private static final int PAGE = 1_000;

  /**
   * Further keys turn into a clear. At about 250 bytes each, these take at most 5% of a large heap.
   */
  static final long LIMIT =
      Math.min(Math.max(RecentWrites.LIMIT, Runtime.getRuntime().maxMemory() / 5_000), 200_000);

  /** Compared by identity, so that the retry of an earlier write does not remove a later one. */
  private static final class Pending {
    /** For a key, this is the clear that could replace it. */
    final CacheWideWrite write;

    Pending(CacheWideWrite write) {
      this.write = write;
    }

    /** Writes are added in any order, and only a clear after the latest one replaces them all. */
    static Pending later(@Nullable Pending old, CacheWideWrite next) {
      return new Pending(old != null && old.write.at() > next.at() ? old.write : next);
    }
  }

  private final RecentWrites recentWrites;
  private final NodeClock clock;
  private final Map<CacheKey, Pending> keys = new ConcurrentHashMap<>();
  private final Map<InvalidationTarget, Pending> caches = new ConcurrentHashMap<>();
  private final AtomicInteger failoverEpoch = new AtomicInteger();

  PendingInvalidations(RecentWrites recentWrites, NodeClock clock) {
    this.recentWrites = recentWrites;
    this.clock = clock;
  }

  /** Keys first: a pending key can turn into a pending clear, but never the other way. */
  boolean contains(InvalidationTarget cache, @Nullable CacheKey key) {
    return (key != null && keys.containsKey(key)) || caches.containsKey(cache);
  }

  int count() {
    return keys.size() + caches.size();
  }

  /** The cache of each pending write. */
  Stream<InvalidationTarget> caches() {
    return Stream.concat(keys.values().stream(), caches.values().stream())
        .map(pending -> pending.write.cache());
  }

  /** Changes at each failover, after the writes that it may have lost have been added. */
  int failoverEpoch() {
    return failoverEpoch.get();
  }

  void add(InvalidationTarget cache, CacheKey key, long writtenAt) {
    CacheWideWrite asClear = new CacheWideWrite(cache, writtenAt);
    if (keys.size() < LIMIT || keys.containsKey(key)) {
      keys.compute(key, (same, old) -> Pending.later(old, asClear));
    } else {
      add(asClear);
    }
  }

  void add(CacheWideWrite clear) {
    caches.compute(clear.cache(), (same, old) -> Pending.later(old, clear));
  }

  /** Another process holds the data now, and may lack any of this node's recent writes. */
  void onFailover() {
    recentWrites.writes().forEach(write -> add(write.cache, write.key, write.at));
    recentWrites.cacheWideWrites().forEach(this::add);
    failoverEpoch.incrementAndGet();
  }

  /** Tries each write once. Clears go first, because they also replace the writes of keys. */
  CompletableFuture<Void> retry(Executor thread) {
    return Futures.all(
            caches.values().stream().map(pending -> retryClear(pending, thread)).toList())
        .thenCompose(ignored -> retryKeys(keys.entrySet().iterator(), thread));
  }

  private CompletableFuture<Boolean> retryClear(Pending pending, Executor thread) {
    CacheWideWrite clear = pending.write;
    // Time on the way to the store makes the write look younger, which errs towards clearing.
    long age = Math.max(0, clock.now() - clear.at() - 1);
    return Futures.succeeds(
        clear
            .cache()
            .store()
            .clear(age, clear.generation())
            .thenAcceptAsync(
                generation -> {
                  recentWrites.acknowledge(clear, generation);
                  // Else the keys of a dead shard would leave no room, and each write would clear.
                  keys.values()
                      .removeIf(
                          key -> key.write.cache() == clear.cache() && key.write.at() < clear.at());
                  caches.remove(clear.cache(), pending);
                },
                thread));
  }

  /** Goes page by page, and stops at a page of which nothing succeeds. */
  private CompletableFuture<Void> retryKeys(
      Iterator<Map.Entry<CacheKey, Pending>> rest, Executor thread) {
    List<CompletableFuture<Boolean>> page = new ArrayList<>();
    while (rest.hasNext() && page.size() < PAGE) {
      Map.Entry<CacheKey, Pending> next = rest.next();
      if (next.getValue().write.cache().store().isAvailable(next.getKey())) {
        page.add(retryKey(next.getKey(), next.getValue(), thread));
      }
    }
    return Futures.all(page)
        .thenComposeAsync(
            ignored ->
                page.stream().anyMatch(CompletableFuture::join)
                    ? retryKeys(rest, thread)
                    : Futures.done(),
            thread);
  }

  private CompletableFuture<Boolean> retryKey(CacheKey key, Pending pending, Executor thread) {
    InvalidationTarget cache = pending.write.cache();
    return cache
        .store()
        .invalidate(key)
        .thenApplyAsync(
            acknowledged -> {
              if (acknowledged) {
                // Behind a proxy this node may have read the old value before it noticed the
                // failover.
                cache.invalidateLocally(new Invalidation.Key(key.fingerprint()));
                recentWrites.acknowledge(cache, key, pending.write.at());
                keys.remove(key, pending);
              }
              return acknowledged;
            },
            thread);
  }
}
