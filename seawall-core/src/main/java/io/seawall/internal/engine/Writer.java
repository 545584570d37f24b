package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.EntryCodec.Cacheability;
import io.seawall.internal.engine.EntryCodec.Packed;
import io.seawall.internal.engine.RecentWrites.CacheWideWrite;
import io.seawall.internal.engine.RecentWrites.Write;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.redis.RedisStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The write path: the journal, then Redis, then this node's own state. The node forgets the key
 * when the write leaves, for callers who do not wait, and again when Redis has answered, because
 * until then a reader here could fetch the old value once more. No future from here fails.
 */
final class Writer<K, V> {
  private static final int PAGE = 4_096;

  /** How far another node's reading of Redis's clock may be ahead of this one's. */
  private static final long CLOCK_ERROR_MILLIS = 5;

  private final CacheComponents<K, V> cache;
  private final RecentWrites journal;
  private final @Nullable RedisStore remote;

  Writer(CacheComponents<K, V> cache) {
    this.cache = cache;
    journal = cache.node.journal;
    remote = cache.remote;
  }

  CompletableFuture<Void> invalidate(List<KeyRead<K, V>> requests, Executor thread) {
    return Futures.inSlices(requests, PAGE, thread, page -> invalidatePage(page, thread));
  }

  CompletableFuture<Void> put(KeyRead<K, V> request, Put<V> put, Executor thread) {
    CacheKey key = request.cacheKey;
    Packed<V> value = put.value();
    Write write = begin(key);
    cache.largeValues.note(request.identity, value.size());
    long lag = cache.settings.sourceLag();
    long racesWith = put.racesAfter() + CLOCK_ERROR_MILLIS + lag;
    long lagWindowEnd = cache.settlesAfter(write.previousAt);
    boolean raced = write.previousAt > put.racesAfter() || lagWindowEnd > racesWith;
    Lifetime lifetime =
        value
            .entry()
            .lifetime()
            .beginningAt(write.at)
            .cappedByLagWindow(write.at, raced ? lagWindowEnd : Lifetime.NEVER);
    if (remote == null || key.isLocal()) {
      keepLocally(request, value, lifetime, () -> !write.superseded);
      return Futures.done();
    }
    // Unordered against the writes of other nodes, a value that Redis lacks may be out of date.
    Lifetime brief = lifetime.cappedByLagWindow(Lifetime.NEVER, write.at + lag);
    if (!value.reaches(Cacheability.EVERYWHERE)) {
      return putOnThisNode(request, value, put.lasting() ? lifetime : brief, write, thread);
    }
    var sent = remote.put(key, value.bytes(), lifetime, racesWith, () -> write.superseded);
    cache.forget(key.fingerprint());
    return Futures.after(
        sent,
        thread,
        acknowledged -> {
          // Redis decides between racing puts, so the next read takes the value from there.
          end(write, acknowledged);
          if (!acknowledged) {
            keepLocally(request, value, brief, () -> !write.superseded);
          }
          return Futures.done();
        });
  }

  /**
   * Invalidates the key everywhere, and keeps the value here. The watch closes this race:
   *
   * <pre>
   * this node    invalidates ........... hears of the other write, has no copy to drop ... stores
   * other node               writes the key
   * </pre>
   */
  private CompletableFuture<Void> putOnThisNode(
      KeyRead<K, V> request, Packed<V> value, Lifetime lifetime, Write write, Executor thread) {
    long fingerprint = write.key.fingerprint();
    PeerWriteWatch watch = new PeerWriteWatch(cache, fingerprint);
    var sent = Objects.requireNonNull(remote).invalidate(write.key);
    cache.forget(fingerprint);
    return Futures.after(
            sent,
            thread,
            acknowledged -> {
              end(write, acknowledged);
              keepLocally(request, value, lifetime, () -> !write.superseded && !watch.isWritten());
              return Futures.done();
            })
        .whenComplete((result, failure) -> watch.close());
  }

  CompletableFuture<Void> clear(Executor thread) {
    cache.counters.writes.increment();
    CacheWideWrite sweep = journal.recordClear(cache);
    if (cache.filter != null) {
      cache.filter.clearedHere();
    }
    if (remote == null) {
      cache.forgetAll();
      return Futures.done();
    }
    // Until this node knows the new generation, it would take the old entries for good ones.
    cache.clearsUnderWay.incrementAndGet();
    var sent = remote.clear(0, 0).thenAccept(generation -> journal.acknowledge(sweep, generation));
    cache.forgetAll();
    return Futures.after(
        Futures.succeeds(sent),
        thread,
        acknowledged -> {
          if (!acknowledged) {
            cache.node.debts.add(sweep);
          }
          cache.clearsUnderWay.decrementAndGet();
          return Futures.done();
        });
  }

  private CompletableFuture<Void> invalidatePage(List<KeyRead<K, V>> page, Executor thread) {
    List<Write> writes = new ArrayList<>(page.size());
    List<CompletableFuture<Boolean>> sent = new ArrayList<>(page.size());
    for (KeyRead<K, V> request : page) {
      CacheKey key = request.cacheKey;
      Write write = begin(key);
      if (remote != null && !key.isLocal()) {
        writes.add(write);
        sent.add(remote.invalidate(key));
      }
      cache.forget(key.fingerprint());
    }
    return Futures.after(
        Futures.all(sent),
        thread,
        ignored -> {
          for (int i = 0; i < writes.size(); i++) {
            end(writes.get(i), sent.get(i).join());
          }
          return Futures.done();
        });
  }

  private Write begin(CacheKey key) {
    cache.counters.writes.increment();
    return journal.record(cache, key);
  }

  private void end(Write write, boolean acknowledged) {
    if (!acknowledged) {
      cache.node.debts.add(cache, write.key, write.at);
    }
    cache.forget(write.key.fingerprint());
  }

  private void keepLocally(
      KeyRead<K, V> request, Packed<V> value, Lifetime lifetime, BooleanSupplier stillNewest) {
    cache.noteWrite(request.cacheKey.fingerprint());
    cache.local.replace(
        request.cacheKey,
        request.identity,
        new Entry<>(value.entry(), lifetime),
        () -> value.reaches(Cacheability.LOCAL_TIER) && stillNewest.getAsBoolean());
  }
}
