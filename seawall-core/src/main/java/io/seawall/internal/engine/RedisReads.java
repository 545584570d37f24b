package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.redis.ReadResult;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.store.redis.StoredValue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The read path's visit to Redis. */
final class RedisReads<K, V> {
  private final CacheComponents<K, V> cache;
  private final Expiry<K, V> expiry;
  private final PeerWrites hearsay;

  RedisReads(CacheComponents<K, V> cache) {
    this.cache = cache;
    expiry = cache.settings.expiry();
    hearsay = cache.node.caches.hearsay;
  }

  /** Answers the requests that Redis has a usable value for, and then takes the next step. */
  CompletableFuture<Void> ask(
      ReadContext<K, V> call,
      List<KeyRead<K, V>> requests,
      Supplier<CompletableFuture<Void>> next) {
    RedisStore remote = cache.remote;
    int failoverEpoch = cache.node.debts.failoverEpoch();
    List<KeyRead<K, V>> asking = new ArrayList<>(requests.size());
    List<CacheKey> keys = new ArrayList<>(requests.size());
    for (KeyRead<K, V> request : requests) {
      request.invalidationVersion = cache.local.invalidationVersion(request.cacheKey);
      request.found = ReadResult.UNREACHED;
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
          if (failoverEpoch == cache.node.debts.failoverEpoch()) {
            long now = cache.clock.now();
            for (int i = 0; i < entries.size(); i++) {
              consider(call, asking.get(i), entries.get(i), now);
            }
          }
          return next.get();
        });
  }

  private void consider(ReadContext<K, V> call, KeyRead<K, V> request, ReadResult found, long now) {
    request.found = found;
    StoredValue slot = found.slot();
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
      request.staleValue = entry;
      request.staleOrigin = Origin.REDIS;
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
  private boolean isRevived(KeyRead<K, V> request, StoredValue slot) {
    long storedAt = slot.lifetime().storedAt();
    return storedAt < hearsay.invalidBefore(cache.id, request.cacheKey.fingerprint())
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
  private void keepLocally(KeyRead<K, V> request, Entry<V> entry) {
    CacheKey key = request.cacheKey;
    cache.local.store(
        key,
        request.identity,
        entry,
        () -> cache.local.invalidationVersion(key) == request.invalidationVersion);
  }
}
