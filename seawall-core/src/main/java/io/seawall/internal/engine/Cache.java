package io.seawall.internal.engine;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.codec.Keys;
import io.seawall.internal.engine.Call.Purpose;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Entry;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The ways into a cache. Each tries for a local hit, and else makes a call for the {@link Reader}.
 */
final class Cache<K, V> implements GuardedCache<K, V> {
  private final Layers<K, V> layers;
  private final BatchLoader<K, V> ownLoader;
  private final Reader<K, V> reader;
  private final Answers<K, V> answers;
  private final Writer<K, V> writer;

  // What a local hit needs, one step closer.
  private final Keys<K> keys;
  private final LocalTier<V> local;
  private final Packer<V> packer;
  private final LongAdder localHits;

  Cache(Layers<K, V> layers, BatchLoader<K, V> loader) {
    this.layers = layers;
    ownLoader = loader;
    reader = new Reader<>(layers);
    answers = new Answers<>(layers);
    writer = new Writer<>(layers);
    keys = layers.keys;
    local = layers.local;
    packer = layers.packer;
    localHits = layers.counters.localHits;
  }

  @Override
  public String name() {
    return layers.settings.name();
  }

  @Override
  public @Nullable V get(K key) {
    Entry<V> hit = localHit(key);
    return hit != null ? packer.handOut(hit) : read(key, ownLoader).value();
  }

  @Override
  public @Nullable V get(K key, Loader<? super K, ? extends V> loader) {
    Entry<V> hit = localHit(key);
    return hit != null ? packer.handOut(hit) : read(key, BatchLoader.of(loader)).value();
  }

  @Override
  public Lookup<V> lookup(K key) {
    Entry<V> hit = localHit(key);
    return hit != null ? local(hit) : read(key, ownLoader);
  }

  @Override
  public CompletableFuture<@Nullable V> getAsync(K key) {
    Entry<V> hit = localHit(key);
    if (hit != null) {
      return CompletableFuture.completedFuture(packer.handOut(hit));
    }
    Request<K, V> request = layers.request(key);
    Call<K, V> call = call(ownLoader, null);
    CompletableFuture<@Nullable V> value = new CompletableFuture<>();
    // The caller gets a future of its own, so that cancelling it stops nothing that others wait
    // for.
    layers
        .node
        .runAsync(() -> reader.read(call, List.of(request)))
        .thenApplyAsync(ignored -> answers.to(call, request), call.thread())
        .whenComplete(
            (lookup, failure) -> {
              if (failure == null) {
                value.complete(lookup.value());
              } else {
                value.completeExceptionally(Futures.unwrap(failure));
              }
            });
    return value;
  }

  @Override
  public Map<K, V> getAll(Iterable<? extends K> wanted) {
    Map<K, V> values = new LinkedHashMap<>();
    lookupAll(wanted)
        .forEach(
            (key, lookup) -> {
              if (lookup.value() != null) {
                values.put(key, lookup.value());
              }
            });
    return values;
  }

  @Override
  public Map<K, Lookup<V>> lookupAll(Iterable<? extends K> wanted) {
    Lookup<V> pending = new Lookup<>(null, Origin.SOURCE, false);
    Map<K, Lookup<V>> lookups = new LinkedHashMap<>();
    List<Request<K, V>> requests = new ArrayList<>();
    for (K key : wanted) {
      lookups.computeIfAbsent(
          key,
          first -> {
            Entry<V> hit = localHit(key);
            if (hit == null) {
              requests.add(layers.request(key));
            }
            return hit == null ? pending : local(hit);
          });
    }
    if (!requests.isEmpty()) {
      Call<K, V> call = readBlocking(requests, ownLoader);
      requests.forEach(request -> lookups.put(request.key, answers.to(call, request)));
    }
    return lookups;
  }

  @Override
  public void put(K key, @Nullable V value) {
    layers.node.checkOpen();
    writer.put(layers.request(key), value);
  }

  @Override
  public void invalidate(K key) {
    layers.node.checkOpen();
    writer.invalidate(List.of(layers.request(key).cacheKey));
  }

  @Override
  public void invalidateAll(Iterable<? extends K> written) {
    layers.node.checkOpen();
    List<CacheKey> encoded = new ArrayList<>();
    RuntimeException badKey = null;
    for (K key : written) {
      try {
        encoded.add(layers.request(key).cacheKey);
      } catch (RuntimeException e) {
        badKey = e;
      }
    }
    // The source has been written, so one bad key must not leave the others stale.
    writer.invalidate(encoded);
    if (badKey != null) {
      throw badKey;
    }
  }

  @Override
  public void clear() {
    layers.node.checkOpen();
    writer.clear();
  }

  @Override
  public CacheStats stats() {
    return layers.counters.snapshot(local.size(), layers.flights.size());
  }

  @Override
  public CompletableFuture<Void> ready() {
    return Futures.done();
  }

  private @Nullable Entry<V> localHit(K key) {
    Objects.requireNonNull(key, "A key must not be null");
    if (!local.isEnabled()) {
      return null;
    }
    Entry<V> hit = local.hit(keys.isOwnIdentity(key) ? key : keys.encode(key));
    if (hit != null) {
      localHits.increment();
    }
    return hit;
  }

  private Lookup<V> local(Entry<V> hit) {
    return new Lookup<>(packer.handOut(hit), Origin.LOCAL, false);
  }

  private Lookup<V> read(K key, BatchLoader<K, V> loader) {
    Request<K, V> request = layers.request(key);
    return answers.to(readBlocking(List.of(request), loader), request);
  }

  private Call<K, V> readBlocking(List<Request<K, V>> requests, BatchLoader<K, V> loader) {
    CallerThread caller = new CallerThread();
    Call<K, V> call = call(loader, caller);
    CompletableFuture<Void> read = reader.read(call, requests);
    caller.runUntil(read);
    if (read.isCompletedExceptionally()) {
      throw answers.unchecked(read.handle((result, failure) -> Futures.unwrap(failure)).join());
    }
    return call;
  }

  private Call<K, V> call(BatchLoader<K, V> loader, @Nullable CallerThread caller) {
    layers.node.checkOpen();
    return new Call<>(
        layers.node, loader, Purpose.READ, layers.settings.maxWait(), caller, LoadScope.current());
  }
}
