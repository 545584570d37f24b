package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.engine.Call.Purpose;
import io.seawall.internal.engine.Request.Answered;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Entry;
import io.seawall.internal.model.Expiry;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.remote.Found;
import io.seawall.internal.remote.RedisTier;
import io.seawall.internal.remote.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The read path's visit to Redis. */
final class RedisReads<K, V> {
  private final Layers<K, V> cache;
  private final Expiry<K, V> expiry;
  private final Hearsay hearsay;

  RedisReads(Layers<K, V> cache) {
    this.cache = cache;
    expiry = cache.settings.expiry();
    hearsay = cache.node.caches.hearsay;
  }

  /** Answers the requests that Redis has a usable value for, and then takes the next step. */
  CompletableFuture<Void> ask(
      Call<K, V> call, List<Request<K, V>> requests, Supplier<CompletableFuture<Void>> next) {
    RedisTier remote = cache.remote;
    int takeovers = cache.node.debts.takeovers();
    List<Request<K, V>> asking = new ArrayList<>(requests.size());
    List<CacheKey> keys = new ArrayList<>(requests.size());
    for (Request<K, V> request : requests) {
      request.stamp = cache.local.stamp(request.cacheKey);
      request.found = Found.UNREACHED;
      if (!request.sourceOnly && cache.remoteFor(request.cacheKey) != null) {
        asking.add(request);
        keys.add(request.cacheKey);
      }
    }
    if (remote == null || keys.isEmpty()) {
      return next.get();
    }
    return call.rightAfter(
        remote.fetch(keys),
        entries -> entries.size() == 1 && entries.get(0).slot() == null,
        entries -> {
          // After a failover the answer may come from a server that has lost this node's writes.
          if (takeovers == cache.node.debts.takeovers()) {
            long now = cache.clock.now();
            for (int i = 0; i < entries.size(); i++) {
              consider(call, asking.get(i), entries.get(i), now);
            }
          }
          return next.get();
        });
  }

  private void consider(Call<K, V> call, Request<K, V> request, Found found, long now) {
    request.found = found;
    Slot slot = found.slot();
    if (slot == null) {
      cache.counters.unreadableEntries.add(found.unreadable() ? 1 : 0);
      return;
    }
    if (isRevived(request, slot)) {
      return;
    }
    Lifetime lifetime = expiry.adopt(slot.lifetime(), slot.absent());
    boolean due = now >= expiry.refreshAt(lifetime);
    // What was stored while the caller waited is its answer, however short its life.
    boolean awaited = lifetime.storedAt() > call.arrivalMillis;
    boolean usable =
        call.purpose == Purpose.REFRESH ? !due : awaited || now < expiry.servedUntil(lifetime);
    if (!usable && now >= lifetime.keepUntil()) {
      return;
    }
    Entry<V> entry = cache.packer.unpack(slot, lifetime, !cache.local.isEnabled());
    if (entry == null) {
      return;
    }
    if (!usable) {
      request.standIn = entry;
      request.standInOrigin = Origin.REDIS;
      return;
    }
    cache.largeValues.note(request.identity, entry.size());
    keepLocally(request, entry);
    request.result = new Answered<>(entry, Origin.REDIS, !awaited && now >= lifetime.expiresAt());
    request.due = due && !awaited && !found.leased() && call.purpose != Purpose.PEEK;
  }

  /**
   * Whether the entry is older than a write that Redis may have lost. A shard behind a proxy can
   * lose this node's own writes while the connection stays open, unnoticed until the next
   * inspection.
   */
  private boolean isRevived(Request<K, V> request, Slot slot) {
    long storedAt = slot.lifetime().storedAt();
    return storedAt < hearsay.doubtsBefore(cache.id, request.cacheKey.fingerprint())
        || (cache.node.behindProxy && storedAt < cache.node.journal.lastWriteOf(request.cacheKey));
  }

  /**
   * The stamp closes this race:
   *
   * <pre>
   * reader   asks Redis, which answers version 1 ............................ would store it
   * writer          commits version 2, removes the entry and the local copy
   * </pre>
   */
  private void keepLocally(Request<K, V> request, Entry<V> entry) {
    CacheKey key = request.cacheKey;
    cache.local.store(key, request.identity, entry, () -> cache.local.stamp(key) == request.stamp);
  }
}
