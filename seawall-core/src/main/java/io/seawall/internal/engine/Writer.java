package io.seawall.internal.engine;

import io.seawall.internal.engine.Journal.Sweep;
import io.seawall.internal.engine.Journal.Write;
import io.seawall.internal.engine.Packer.Packed;
import io.seawall.internal.engine.Packer.Reach;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Futures;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.remote.RedisTier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The write path: the journal, then Redis, then this node's own state. The node goes last because
 * until Redis has answered, a reader here could fetch the old value again.
 *
 * <p>The waits for Redis ignore interrupts. They last one timeout at most, and a write that stopped
 * half-way would leave stale data behind.
 */
final class Writer<K, V> {
  private static final int PAGE = 4_096;

  private final Layers<K, V> cache;
  private final Journal journal;
  private final @Nullable RedisTier remote;

  Writer(Layers<K, V> cache) {
    this.cache = cache;
    journal = cache.node.journal;
    remote = cache.remote;
  }

  void invalidate(List<CacheKey> keys) {
    cache.counters.writes.add(keys.size());
    for (int from = 0; from < keys.size(); from += PAGE) {
      List<Write> writes = new ArrayList<>();
      List<CompletableFuture<Boolean>> acknowledgements = new ArrayList<>();
      for (CacheKey key : keys.subList(from, Math.min(keys.size(), from + PAGE))) {
        writes.add(journal.record(cache, key));
        if (remote != null) {
          acknowledgements.add(remote.invalidate(key));
        }
      }
      for (int i = 0; i < writes.size(); i++) {
        if (remote != null) {
          await(writes.get(i), acknowledgements.get(i));
        }
        cache.forget(writes.get(i).key.fingerprint());
      }
    }
  }

  void put(Request<K, V> request, @Nullable V value) {
    CacheKey key = request.cacheKey;
    Packed<V> packed;
    try {
      packed = cache.packer.pack(value, cache.settings.expiry().begin(request.key, value, now()));
    } catch (RuntimeException e) {
      // The caller has written the source all the same.
      invalidate(List.of(key));
      throw e;
    }
    cache.counters.writes.increment();
    long settlesAt = cache.settlesAt(key);
    Write write = journal.record(cache, key);
    settlesAt = Math.max(settlesAt, write.previousAt + cache.settings.sourceLag());
    Lifetime lifetime = packed.entry().lifetime().unsettled(write.at, settlesAt);
    if (remote != null) {
      boolean encoded = packed.reaches(Reach.EVERYWHERE);
      var sent = encoded ? remote.put(key, packed.bytes(), lifetime) : remote.invalidate(key);
      if (await(write, sent) && encoded) {
        // Redis decides between racing puts, so the next read takes the value from there.
        cache.forget(key.fingerprint());
        return;
      }
      // Unordered against the writes of other nodes, the value may already be out of date.
      lifetime = lifetime.unsettled(Lifetime.SETTLED, write.at + cache.settings.sourceLag());
    }
    cache.flights.detach(key.fingerprint());
    cache.local.replace(
        key,
        request.identity,
        packed.entry().with(lifetime),
        () -> packed.reaches(Reach.LOCAL_TIER) && !write.superseded);
  }

  void clear() {
    cache.counters.writes.increment();
    Sweep sweep = journal.recordClear(cache);
    if (remote != null) {
      var sent =
          remote.clear(0, 0).thenAccept(generation -> journal.acknowledge(sweep, generation));
      if (!Futures.succeeds(sent).join()) {
        cache.node.debts.owe(sweep);
      }
    }
    cache.forgetAll();
  }

  private boolean await(Write write, CompletableFuture<Boolean> acknowledgement) {
    boolean acknowledged = acknowledgement.join();
    if (!acknowledged) {
      cache.node.debts.owe(cache, write.key, write.at);
    }
    return acknowledged;
  }

  private long now() {
    return cache.clock.now();
  }
}
