package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.RecentWrites.CacheWideWrite;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.store.redis.RedisStore;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes that Redis has not acknowledged, or may have lost. Until a debt is paid, this node does
 * not read its keys from Redis. Every debt is paid as an invalidation: a put that arrived late
 * could replace a newer value.
 */
final class PendingInvalidations {
  private static final int PAGE = 1_000;

  /** Compared by identity, so that paying an earlier debt does not cancel a later one. */
  private static final class Debt {
    final CacheWideWrite sweep;

    Debt(CacheWideWrite sweep) {
      this.sweep = sweep;
    }

    /** Debts come in any order, and only a clear after the latest write settles them. */
    static Debt later(@Nullable Debt old, CacheWideWrite next) {
      return new Debt(old != null && old.sweep.at() > next.at() ? old.sweep : next);
    }
  }

  private final RecentWrites journal;
  private final Map<CacheKey, Debt> keys = new ConcurrentHashMap<>();
  private final Map<CacheComponents<?, ?>, Debt> caches = new ConcurrentHashMap<>();
  private final AtomicInteger failoverEpoch = new AtomicInteger();

  PendingInvalidations(RecentWrites journal) {
    this.journal = journal;
  }

  /** Keys first: a key's debt turns into its cache's, never the other way. */
  boolean contains(CacheComponents<?, ?> cache, CacheKey key) {
    return keys.containsKey(key) || caches.containsKey(cache);
  }

  int count() {
    return keys.size() + caches.size();
  }

  /** The cache of each debt. */
  Stream<CacheComponents<?, ?>> caches() {
    return Stream.concat(keys.values().stream(), caches.values().stream())
        .map(debt -> debt.sweep.cache());
  }

  /** Changes whenever another Redis process takes over, after the debts for that are in place. */
  int failoverEpoch() {
    return failoverEpoch.get();
  }

  void add(CacheComponents<?, ?> cache, CacheKey key, long writtenAt) {
    CacheWideWrite asSweep = new CacheWideWrite(cache, writtenAt);
    if (keys.size() < RecentWrites.LIMIT || keys.containsKey(key)) {
      keys.compute(key, (same, old) -> Debt.later(old, asSweep));
    } else {
      add(asSweep);
    }
  }

  void add(CacheWideWrite sweep) {
    caches.compute(sweep.cache(), (same, old) -> Debt.later(old, sweep));
  }

  /** Another process holds the data now, and may lack any of this node's recent writes. */
  void oweRecentWrites() {
    journal.writes().forEach(write -> add(write.cache, write.key, write.at));
    journal.sweeps().forEach(this::add);
    failoverEpoch.incrementAndGet();
  }

  /** Tries each debt once. Clears go first, because they settle the debts of keys too. */
  CompletableFuture<Void> retry(Executor thread) {
    return Futures.all(caches.values().stream().map(debt -> payClear(debt, thread)).toList())
        .thenCompose(ignored -> payKeys(keys.entrySet().iterator(), thread));
  }

  private CompletableFuture<Boolean> payClear(Debt debt, Executor thread) {
    CacheWideWrite sweep = debt.sweep;
    // Time on the way to Redis makes the write look younger, which errs towards clearing.
    long age = Math.max(0, sweep.cache().clock.now() - sweep.at() - 1);
    return Futures.succeeds(
        remote(debt)
            .clear(age, sweep.generation())
            .thenAcceptAsync(
                generation -> {
                  journal.acknowledge(sweep, generation);
                  // Else the keys of a dead shard would leave no room, and each write would clear.
                  keys.values()
                      .removeIf(
                          key -> key.sweep.cache() == sweep.cache() && key.sweep.at() < sweep.at());
                  caches.remove(sweep.cache(), debt);
                },
                thread));
  }

  /** Goes page by page, and stops at a page of which nothing succeeds. */
  private CompletableFuture<Void> payKeys(
      Iterator<Map.Entry<CacheKey, Debt>> rest, Executor thread) {
    List<CompletableFuture<Boolean>> page = new ArrayList<>();
    while (rest.hasNext() && page.size() < PAGE) {
      Map.Entry<CacheKey, Debt> owed = rest.next();
      if (remote(owed.getValue()).reaches(owed.getKey())) {
        page.add(payKey(owed.getKey(), owed.getValue(), thread));
      }
    }
    return Futures.all(page)
        .thenComposeAsync(
            ignored ->
                page.stream().anyMatch(CompletableFuture::join)
                    ? payKeys(rest, thread)
                    : Futures.done(),
            thread);
  }

  private CompletableFuture<Boolean> payKey(CacheKey key, Debt debt, Executor thread) {
    return remote(debt)
        .invalidate(key)
        .thenApplyAsync(
            acknowledged -> {
              if (acknowledged) {
                // Behind a proxy this node may have read the revived value before it noticed.
                debt.sweep.cache().forget(key.fingerprint());
                journal.acknowledge(debt.sweep.cache(), key, debt.sweep.at());
                keys.remove(key, debt);
              }
              return acknowledged;
            },
            thread);
  }

  private static RedisStore remote(Debt debt) {
    return Objects.requireNonNull(debt.sweep.cache().remote);
  }
}
