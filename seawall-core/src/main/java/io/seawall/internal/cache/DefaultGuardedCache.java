package io.seawall.internal.cache;

import io.seawall.AsyncLoader;
import io.seawall.BulkLoader;
import io.seawall.CacheStats;
import io.seawall.FilterStats;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.event.ReadListener;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.LoadScope;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.ReadTracking;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.read.ReadPath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cache, with its reading methods. A read first calls {@link #tryLocal}, which needs no other
 * thread, and otherwise goes to the {@link ReadPath}.
 */
public final class DefaultGuardedCache<K, V> extends WritingMethods<K, V> {
  /** A miss takes several times the memory of its answer, so a bulk read goes in parts. */
  private static final int MISSES_AT_ONCE = 16_384;

  private final String name;
  private final KeyCodec<K> keys;
  private final KeyAdmission<K> admission;
  private final LocalTier<V> local;
  private final BatchLoader<K, V> ownLoader;
  private final CacheReader<K, V> reader;

  private final ReadListener listener;
  private final Supplier<CacheStats> stats;
  private final CompletableFuture<Void> ready;
  private final Entry<V> rejection = Entry.absent(new Lifetime(0, 0, 0, false));

  // Copied here, because each reference that a local hit follows costs it a few percent.
  private final TransactionBuffer<K, V> transactions;
  private final ReadTracking tracking;
  private final boolean hasLocalTier;
  private final boolean keysAreIdentities;

  private volatile boolean bypassed;

  public DefaultGuardedCache(
      String name,
      KeyCodec<K> keys,
      KeyAdmission<K> admission,
      LocalTier<V> local,
      BatchLoader<K, V> loader,
      CacheReader<K, V> reader,
      CacheWriter<K, V> writer,
      ReadListener listener,
      ReadTracking tracking,
      Supplier<CacheStats> stats,
      CompletableFuture<Void> ready) {
    super(writer, reader.callbacks());
    this.name = name;
    this.keys = keys;
    this.admission = admission;
    this.local = local;
    this.ownLoader = loader;
    this.reader = reader;

    this.listener = listener;
    this.tracking = tracking;
    this.stats = stats;
    this.ready = ready;
    transactions = reader.transactions();
    hasLocalTier = local.isEnabled();
    keysAreIdentities = keys.areIdentities();
  }

  public CacheWriter<K, V> writer() {
    return writer;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable V get(K key) {
    Entry<V> hit = tryLocal(key);
    return hit != null ? hit.valueForCaller() : read(key, ownLoader).value();
  }

  @Override
  public @Nullable V get(K key, Loader<? super K, ? extends V> loader) {
    Entry<V> hit = tryLocal(key);
    return hit != null ? hit.valueForCaller() : read(key, BatchLoader.of(loader)).value();
  }

  @Override
  public Lookup<V> lookup(K key) {
    Entry<V> hit = tryLocal(key);
    return hit != null ? lookupOf(hit) : read(key, ownLoader);
  }

  @Override
  public Lookup<V> lookup(K key, Loader<? super K, ? extends V> loader) {
    Entry<V> hit = tryLocal(key);
    return hit != null ? lookupOf(hit) : read(key, BatchLoader.of(loader));
  }

  @Override
  public @Nullable Lookup<V> peek(K key) {
    Entry<V> hit = tryLocal(key);
    return hit != null ? lookupOf(hit) : read(key, ownLoader, Purpose.PEEK);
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
    Entry<V> hit = tryLocal(key);
    return hit != null
        ? CompletableFuture.completedFuture(lookupOf(hit))
        : Futures.forCaller(
            reader.readAsync(readOf(key), ownLoader, Purpose.PEEK, listener.forCurrentThread()));
  }

  @Override
  public Map<K, V> getAll(Iterable<? extends K> wanted) {
    return valuesOf(wanted, ownLoader);
  }

  @Override
  public Map<K, V> getAll(
      Iterable<? extends K> wanted, BulkLoader<K, ? extends V> loader, int batchSize) {
    return valuesOf(wanted, BatchLoader.of(loader, batchSize));
  }

  private Map<K, V> valuesOf(Iterable<? extends K> wanted, BatchLoader<K, V> loader) {
    Map<K, V> values = readAll(wanted, loader, Lookup::value);
    values.values().removeIf(Objects::isNull);
    return values;
  }

  @Override
  public Map<K, Lookup<V>> lookupAll(Iterable<? extends K> wanted) {
    return readAll(wanted, ownLoader, lookup -> lookup);
  }

  @Override
  public @Nullable Lookup<V> putIfAbsent(K key, @Nullable V value) {
    if (!writer.storesPlainPuts()) {
      return peek(key);
    }
    AtomicBoolean won = new AtomicBoolean();
    Loader<K, V> offer =
        same -> {
          won.set(true);
          return value;
        };
    KeyRead<K, V> read =
        reader.read(List.of(readOf(key)), BatchLoader.of(offer), Purpose.PUT_IF_ABSENT).get(0);
    if (!won.get() && read.result() instanceof Found) {
      return reader.respond(read, LoadScope.current(), listener);
    }
    if (read.isSourceOnly() || !won.get()) {
      // It has skipped the tiers, or a slow load holds the key.
      putLasting(key, value, () -> Duration.ZERO);
    } else {
      writer.announce(read.key());
    }
    return null;
  }

  @Override
  public CacheStats stats() {
    return stats.get();
  }

  @Override
  public @Nullable FilterStats filterStats() {
    return admission.filter() == null ? null : admission.filter().stats();
  }

  @Override
  public CompletableFuture<Void> rebuildFilter() {
    reader.node().checkOpen();
    if (admission.filter() == null) {
      throw new IllegalStateException("Cache '" + name + "' was built without a filter");
    }
    return Futures.forCaller(
        admission
            .filter()
            .rebuild()
            .whenCompleteAsync((result, failure) -> {}, reader.callbacks()));
  }

  @Override
  public CompletableFuture<Void> ready() {
    return ready.copy();
  }

  /** Whether an operator has sent all reads to the source. */
  public boolean isBypassed() {
    return bypassed;
  }

  public void setBypassed(boolean on) {
    bypassed = on;
  }

  /** A local hit, or the rejection of the key. Null if the read has to go on. */
  private @Nullable Entry<V> tryLocal(K key) {
    Objects.requireNonNull(key, "A key must not be null");
    // Neither the local tier nor the filter knows of an uncommitted write.
    boolean skipTiers = bypassed || transactions.hasWritten();
    // A loader that depends on its reads needs the entry's own dependencies too.
    boolean tracked = tracking.isActive() && reader.noteRead(() -> keys.refOf(key).name());
    if (hasLocalTier && !skipTiers && !tracked) {
      Object identity = keysAreIdentities ? key : keys.identity(key);
      Entry<V> hit = local.hit(identity);
      if (hit != null && (hit.dependencies() == null || !transactions.outdates(hit))) {
        listener.onLocalHit(identity, hit.absent());
        return hit;
      }
    }
    return admits(key, skipTiers) ? null : rejection;
  }

  private boolean admits(K key, boolean skipFilter) {
    boolean valid = admission.isValid(key);
    if (valid && (skipFilter || admission.passesFilter(key))) {
      return true;
    }
    listener.onRejectedKey(!valid);
    return false;
  }

  private KeyRead<K, V> readOf(K key) {
    KeyRead<K, V> read = KeyRead.of(keys.refOf(key));
    return bypassed ? read.with(Access.SOURCE_ONLY) : read;
  }

  @SuppressWarnings("ReferenceEquality") // The rejection is a marker.
  private Lookup<V> lookupOf(Entry<V> hit) {
    Origin origin = hit == rejection ? Origin.REJECTED : Origin.LOCAL;
    return new Lookup<>(hit.valueForCaller(), origin, false);
  }

  private Lookup<V> read(K key, BatchLoader<K, V> loader) {
    return Objects.requireNonNull(read(key, loader, Purpose.READ));
  }

  private @Nullable Lookup<V> read(K key, BatchLoader<K, V> loader, Purpose purpose) {
    return reader.respond(
        reader.read(List.of(readOf(key)), loader, purpose).get(0), LoadScope.current(), listener);
  }

  /** Each key once, in their order. */
  private <T extends @Nullable Object> Map<K, T> readAll(
      Iterable<? extends K> wanted, BatchLoader<K, V> loader, Function<Lookup<V>, T> part) {
    int expected = wanted instanceof Collection<?> known ? known.size() : 0;
    Map<K, T> answers = new LinkedHashMap<>(expected + expected / 3 + 1);
    List<KeyRead<K, V>> misses = new ArrayList<>();
    T pending = part.apply(lookupOf(rejection));
    for (K key : wanted) {
      int before = answers.size();
      answers.putIfAbsent(key, pending);
      if (answers.size() > before) {
        Entry<V> hit = tryLocal(key);
        if (hit == null) {
          misses.add(readOf(key));
        } else {
          answers.put(key, part.apply(lookupOf(hit)));
        }
      }
      if (misses.size() >= MISSES_AT_ONCE && misses.size() % loader.batchSize() == 0) {
        readMisses(misses, loader, part, answers);
      }
    }
    readMisses(misses, loader, part, answers);
    return answers;
  }

  /** Moves the misses to the answers. */
  private <T extends @Nullable Object> void readMisses(
      List<KeyRead<K, V>> misses,
      BatchLoader<K, V> loader,
      Function<Lookup<V>, T> part,
      Map<K, T> answers) {
    if (misses.isEmpty()) {
      return;
    }
    LoadScope scope = LoadScope.current();
    for (KeyRead<K, V> read : reader.read(List.copyOf(misses), loader, Purpose.READ)) {
      answers.put(
          read.key().key(),
          part.apply(Objects.requireNonNull(reader.respond(read, scope, listener))));
    }
    misses.clear();
  }

  private CompletableFuture<@Nullable V> valueAsync(K key, BatchLoader<K, V> loader, boolean here) {
    Entry<V> hit = tryLocal(key);
    if (hit != null) {
      return CompletableFuture.completedFuture(hit.valueForCaller());
    }
    ReadListener caller = listener.forCurrentThread();
    // Without a way to carry the tenant along, only the caller's thread has it.
    var lookup =
        here || (keys.isBoundToThread() && !loader.checksTenant())
            ? reader.readHere(readOf(key), loader, caller)
            : reader.readAsync(readOf(key), loader, Purpose.READ, caller);
    return Futures.forCaller(lookup.thenApply(Lookup::value));
  }
}
