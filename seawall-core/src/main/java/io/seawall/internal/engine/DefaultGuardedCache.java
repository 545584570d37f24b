package io.seawall.internal.engine;

import io.seawall.AsyncLoader;
import io.seawall.CacheStats;
import io.seawall.FilterStats;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.ThreadCellCounter;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.monitor.HotKeySketch;
import io.seawall.spi.IntegratedCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ways into a cache. Every read first tries for a {@linkplain #quick quick answer}, and else
 * goes on to the {@link Reader}.
 */
final class DefaultGuardedCache<K, V> implements IntegratedCache<K, V> {
  final Reads<K, V> reads;
  final Writes<K, V> writes;
  final CompletableFuture<Void> ready = new CompletableFuture<>();
  private final CacheComponents<K, V> layers;
  private final BatchLoader<K, V> ownLoader;
  private final TransactionBuffer<K, V> work;

  // What a quick answer needs, one step closer. Each step is a few percent of a local hit.
  private final KeyCodec<K> keys;
  private final LocalTier<V> local;
  private final KeyAdmission<K> screen;
  private final ThreadCellCounter localHits;
  private final HotKeySketch sample;
  private final CallerWatch callers;
  private final AtomicInteger slowPathRequests;
  private final boolean keepsCopies;
  private final boolean keysAreIdentities;
  private final boolean watchesCallers;
  private final Entry<V> rejection = Entry.absent(new Lifetime(0, 0, 0, false));

  DefaultGuardedCache(CacheComponents<K, V> layers, BatchLoader<K, V> loader) {
    this.layers = layers;
    ownLoader = loader;
    Writer<K, V> writer = new Writer<>(layers);
    work = new TransactionBuffer<>(layers, writer);
    writes = new Writes<>(layers, writer, work);
    reads = new Reads<>(layers, work);
    keys = layers.keys;
    local = layers.local;
    screen = new KeyAdmission<>(layers);
    localHits = layers.counters.localHits;
    sample = layers.hotKeys.sample;
    callers = layers.node.callerWatch;
    slowPathRequests = layers.slowPathRequests;
    keepsCopies = local.isEnabled();
    keysAreIdentities = keys.areIdentities();
    watchesCallers = callers.gate() != null;
  }

  @Override
  public String name() {
    return layers.settings.name();
  }

  @Override
  public @Nullable V get(K key) {
    Entry<V> quick = quick(key);
    return quick != null ? quick.valueForCaller() : read(key, ownLoader).value();
  }

  @Override
  public @Nullable V get(K key, Loader<? super K, ? extends V> loader) {
    Entry<V> quick = quick(key);
    return quick != null ? quick.valueForCaller() : read(key, BatchLoader.of(loader)).value();
  }

  @Override
  public Lookup<V> lookup(K key) {
    Entry<V> quick = quick(key);
    return quick != null ? lookupOf(quick) : read(key, ownLoader);
  }

  @Override
  public Lookup<V> lookup(K key, Loader<? super K, ? extends V> loader) {
    Entry<V> quick = quick(key);
    return quick != null ? lookupOf(quick) : read(key, BatchLoader.of(loader));
  }

  @Override
  public @Nullable Lookup<V> peek(K key) {
    Entry<V> quick = quick(key);
    return quick != null ? lookupOf(quick) : read(key, ownLoader, Purpose.PEEK);
  }

  @Override
  public CompletableFuture<@Nullable V> getAsync(K key) {
    return valueAsync(key, ownLoader, false);
  }

  @Override
  public CompletableFuture<@Nullable V> getAsync(
      K key, AsyncLoader<? super K, ? extends V> loader) {
    return valueAsync(key, BatchLoader.ofAsync(loader), false);
  }

  @Override
  public CompletableFuture<@Nullable V> getAsyncHere(
      K key, AsyncLoader<? super K, ? extends V> loader) {
    return valueAsync(key, BatchLoader.ofAsync(loader), true);
  }

  @Override
  public CompletableFuture<@Nullable Lookup<V>> peekAsync(K key) {
    Entry<V> quick = quick(key);
    return quick != null
        ? CompletableFuture.completedFuture(lookupOf(quick))
        : Futures.forCaller(
            readAsync(key, request -> reads.async(request, ownLoader, Purpose.PEEK)));
  }

  @Override
  public Map<K, V> getAll(Iterable<? extends K> wanted) {
    Map<K, V> values = readAll(wanted, Lookup::value);
    values.values().removeIf(Objects::isNull);
    return values;
  }

  @Override
  public Map<K, Lookup<V>> lookupAll(Iterable<? extends K> wanted) {
    return readAll(wanted, lookup -> lookup);
  }

  @Override
  public void put(K key, @Nullable V value) {
    BlockingDriver.await(thread -> writes.put(key, value, null, thread));
  }

  @Override
  public CompletableFuture<Void> putAsync(K key, @Nullable V value) {
    return Futures.forCaller(writes.put(key, value, null, layers.node.threads.callbacks));
  }

  @Override
  public void putLasting(K key, @Nullable V value, Duration age) {
    BlockingDriver.await(thread -> writes.put(key, value, age, thread));
  }

  @Override
  public CompletableFuture<Void> putLastingAsync(K key, @Nullable V value, Duration age) {
    return Futures.forCaller(writes.put(key, value, age, layers.node.threads.callbacks));
  }

  @Override
  public void invalidate(K key) {
    invalidateAll(Collections.singleton(key));
  }

  @Override
  public void invalidateAll(Iterable<? extends K> written) {
    BlockingDriver.await(thread -> writes.invalidate(written, false, thread));
  }

  @Override
  public void invalidateNow(K key) {
    BlockingDriver.await(thread -> writes.invalidate(Collections.singleton(key), true, thread));
  }

  @Override
  public CompletableFuture<Void> invalidateAsync(K key) {
    return Futures.forCaller(
        writes.invalidate(Collections.singleton(key), false, layers.node.threads.callbacks));
  }

  @Override
  public void clear() {
    BlockingDriver.await(thread -> writes.clear(false, thread));
  }

  @Override
  public void clearNow() {
    BlockingDriver.await(thread -> writes.clear(true, thread));
  }

  @Override
  public CompletableFuture<Void> clearAsync() {
    return Futures.forCaller(writes.clear(false, layers.node.threads.callbacks));
  }

  @Override
  public CacheStats stats() {
    return layers.counters.snapshot(
        local.size(), layers.flights.size(), local.absentMarkers(), local.evictions());
  }

  @Override
  public @Nullable FilterStats filterStats() {
    return layers.filter == null ? null : layers.filter.stats();
  }

  @Override
  public CompletableFuture<Void> rebuildFilter() {
    layers.node.checkOpen();
    if (layers.filter == null) {
      throw new IllegalStateException("Cache '" + name() + "' was built without a filter");
    }
    return Futures.forCaller(
        layers
            .filter
            .rebuild()
            .whenCompleteAsync((result, failure) -> {}, layers.node.threads.callbacks));
  }

  @Override
  public CompletableFuture<Void> ready() {
    return ready.copy();
  }

  /** The first layers, which need no other thread: a local hit, the key check and the filter. */
  private @Nullable Entry<V> quick(K key) {
    Objects.requireNonNull(key, "A key must not be null");
    if (slowPathRequests.get() > 0 && (work.hasWritten() || layers.isBypassed())) {
      // A bypass skips the local tier and the filter, and neither knows of an uncommitted write.
      return screen.isValid(key) ? null : noted(rejection);
    }
    if (keepsCopies) {
      Object identity = keysAreIdentities ? key : keys.identity(key);
      Entry<V> hit = local.hit(identity);
      if (hit != null) {
        sample.note(identity, localHits.increment());
        return noted(hit);
      }
    }
    return screen.admits(key) ? null : noted(rejection);
  }

  private Entry<V> noted(Entry<V> quick) {
    if (watchesCallers) {
      callers.note(callers.current(), quick.absent());
    }
    return quick;
  }

  @SuppressWarnings("ReferenceEquality") // The rejection is a marker.
  private Lookup<V> lookupOf(Entry<V> quick) {
    Origin origin = quick == rejection ? Origin.REJECTED : Origin.LOCAL;
    return new Lookup<>(quick.valueForCaller(), origin, false);
  }

  private Lookup<V> read(K key, BatchLoader<K, V> loader) {
    return Objects.requireNonNull(read(key, loader, Purpose.READ));
  }

  private @Nullable Lookup<V> read(K key, BatchLoader<K, V> loader, Purpose purpose) {
    KeyRead<K, V> request = layers.request(key);
    ReadContext<K, V> call = reads.blocking(List.of(request), loader, purpose);
    return callers.note(callers.current(), reads.answer(call, request));
  }

  /** Each key once, in their order. */
  private <T extends @Nullable Object> Map<K, T> readAll(
      Iterable<? extends K> wanted, Function<Lookup<V>, T> part) {
    int expected = wanted instanceof Collection<?> known ? known.size() : 0;
    Map<K, T> answers = new LinkedHashMap<>(expected + expected / 3 + 1);
    List<KeyRead<K, V>> requests = new ArrayList<>();
    T pending = part.apply(lookupOf(rejection));
    for (K key : wanted) {
      int before = answers.size();
      answers.putIfAbsent(key, pending);
      if (answers.size() > before) {
        Entry<V> quick = quick(key);
        if (quick == null) {
          requests.add(layers.request(key));
        } else {
          answers.put(key, part.apply(lookupOf(quick)));
        }
      }
    }
    if (!requests.isEmpty()) {
      ReadContext<K, V> call = reads.blocking(requests, ownLoader, Purpose.READ);
      String caller = callers.current();
      for (KeyRead<K, V> request : requests) {
        Lookup<V> lookup = callers.note(caller, reads.answer(call, request));
        answers.put(request.key, part.apply(Objects.requireNonNull(lookup)));
      }
    }
    return answers;
  }

  private CompletableFuture<@Nullable V> valueAsync(K key, BatchLoader<K, V> loader, boolean here) {
    Entry<V> quick = quick(key);
    if (quick != null) {
      return CompletableFuture.completedFuture(quick.valueForCaller());
    }
    var lookup =
        readAsync(
            key,
            request ->
                here ? reads.here(request, loader) : reads.async(request, loader, Purpose.READ));
    return Futures.forCaller(lookup.thenApply(Lookup::value));
  }

  private CompletableFuture<@Nullable Lookup<V>> readAsync(
      K key, Function<KeyRead<K, V>, CompletableFuture<@Nullable Lookup<V>>> read) {
    String caller = callers.current();
    return read.apply(layers.request(key)).thenApply(lookup -> callers.note(caller, lookup));
  }
}
