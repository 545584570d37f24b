package io.seawall.internal.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.SourceChange;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.NodeState;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.store.EntryCodec;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.EntryWeigher;
import io.seawall.internal.write.Write;
import io.seawall.internal.write.WritePath;
import io.seawall.spi.WriteIntent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a caller's keys and values into a {@link Write}, for the write path or its transaction. */
public final class CacheWriter<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(CacheWriter.class);

  /** A put holds its value's bytes, and the entry that is made of them. */
  private static final long ENCODED_COPIES = 2;

  /** An invalidation that waits for Redis takes about as much. */
  private static final long SMALL_PUT_BYTES = 1_024;

  private final CacheSettings<K, V> settings;
  private final KeyCodec<K> keys;
  private final EntryCodec<V> codec;
  private final WritePath<K, V> path;
  private final TransactionBuffer<K, V> transactions;
  private final Supplier<? extends CacheWriter<String, ?>> tagWriter;
  private final NodeState node;
  private final NodeClock clock;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final AtomicBoolean warnedOfBacklog = new AtomicBoolean();

  public CacheWriter(
      CacheSettings<K, V> settings,
      KeyCodec<K> keys,
      EntryCodec<V> codec,
      WritePath<K, V> path,
      TransactionBuffer<K, V> transactions,
      Supplier<? extends CacheWriter<String, ?>> tagWriter,
      NodeState node,
      NodeClock clock) {
    this.tagWriter = tagWriter;
    this.settings = settings;
    this.keys = keys;
    this.codec = codec;
    this.path = path;
    this.transactions = transactions;
    this.node = node;
    this.clock = clock;
  }

  /**
   * With an {@code age}, it is a lasting put. With {@code afterClear}, its caller has just cleared
   * the cache.
   */
  CompletableFuture<Boolean> put(
      K key,
      @Nullable V value,
      @Nullable Supplier<Duration> age,
      Collection<String> tags,
      boolean afterClear,
      Executor thread) {
    return counted(
        transaction -> {
          KeyRef<K> ref = keys.refOf(key);
          if (path.dependencies().areUnknownToPut(tags, age != null)) {
            return submit(invalidationOf(List.of(ref)), transaction, false, thread);
          }
          Write.Put<K, V> put;
          try {
            put = putOf(ref, value, age, tags, transaction);
          } catch (RuntimeException badValue) {
            return invalidateThenFail(List.of(ref), badValue, transaction, thread);
          }
          if (afterClear) {
            WriteTarget forTenant = path.dependencies().tenantsClearOf(ref);
            put =
                put.afterOwnClears(
                    List.of(forTenant != null ? forTenant : path.coherence().targetOf(null)));
          }
          return transaction != null || thread instanceof BlockingDriver
              ? submitPut(put, transaction, thread)
              : submitIfRoom(put, thread);
        });
  }

  /** A caller who does not wait could queue values faster than Redis takes them. */
  private CompletableFuture<Boolean> submitIfRoom(Write.Put<K, V> put, Executor thread) {
    Entry<V> entry = put.value().entry();
    long bytes = EntryWeigher.weigh(entry, node.asyncPuts.limit) + ENCODED_COPIES * entry.size();
    if (bytes < SMALL_PUT_BYTES) {
      return submitPut(put, null, thread);
    }
    return node.asyncPuts.start(
        bytes,
        () -> submitPut(put, null, thread),
        () -> {
          if (!warnedOfBacklog.getAndSet(true)) {
            LOG.warn(
                "Asynchronous puts to cache '{}' only invalidate while an eighth of the heap waits for Redis. To store every value, wait for earlier puts.",
                settings.name());
          }
          return submit(invalidationOf(List.of(put.key())), null, false, thread);
        });
  }

  private CompletableFuture<Boolean> submitPut(
      Write.Put<K, V> put, @Nullable Transaction transaction, Executor thread) {
    if (put.key().name().isCanonical()) {
      return submit(put, transaction, false, thread);
    }
    var next = put.afterOwnClears(List.of(path.coherence().targetOf(null)));
    return submit(invalidationOf(List.of(put.key())), transaction, false, thread)
        .thenCompose(cleared -> submit(next, transaction, false, thread));
  }

  /** With {@code now}, a transaction's invalidations also take effect before its commit. */
  CompletableFuture<Boolean> invalidate(
      Iterable<? extends K> written, boolean now, Executor thread) {
    return counted(
        transaction -> {
          List<KeyRef<K>> refs = new ArrayList<>();
          RuntimeException badKey = encode(written, refs);
          return badKey == null
              ? submit(invalidationOf(refs), transaction, now, thread)
              : invalidateThenFail(refs, badKey, transaction, thread);
        });
  }

  CompletableFuture<Boolean> invalidate(List<KeyRef<K>> refs, Executor thread) {
    return counted(transaction -> submit(invalidationOf(refs), transaction, false, thread));
  }

  /** Runs the change between an intent and an invalidation. A bad key is refused before it. */
  <E extends Exception> boolean write(
      Iterable<? extends K> written, SourceChange.WithoutResult<E> change) throws E {
    node.checkOpen();
    List<KeyRef<K>> refs = new ArrayList<>();
    written.forEach(key -> refs.add(keys.refOf(key)));
    WriteIntent intent = transactions.intend(invalidationOf(refs));
    try {
      BlockingDriver.await(driver -> intent.recorded());
      change.make();
    } catch (Throwable failure) {
      intent.close();
      throw failure;
    }
    try (intent) {
      return BlockingDriver.await(driver -> invalidate(refs, driver));
    }
  }

  WriteIntent intend(Iterable<? extends K> written) {
    if (written instanceof Collection<?> all && all.size() > WritePath.MAX_INTENDED_KEYS) {
      // It would not name the keys, so they need no encoding.
      return transactions.intend(new Write.Clear<>());
    }
    List<KeyRef<K>> refs = new ArrayList<>();
    var unused = encode(written, refs);
    return transactions.intend(invalidationOf(refs));
  }

  WriteIntent intendClear() {
    String tenant = keys.tenant();
    return tenant != null
        ? tagWriter.get().intend(List.of(Tags.ofTenant(tenant, settings.name())))
        : transactions.intend(new Write.Clear<>());
  }

  /** Whether a value that comes without tags, and not from a loader, may be stored. */
  boolean storesPlainPuts() {
    return !path.dependencies().areUnknownToPut(List.of(), true);
  }

  Duration sourceLag() {
    return Duration.ofMillis(settings.sourceLag());
  }

  void announce(KeyRef<K> key) {
    path.announce(key);
  }

  /** With a tenant, it clears only that tenant's entries. */
  CompletableFuture<Boolean> clear(boolean now, Executor thread) {
    String tenant = keys.tenant();
    if (tenant != null) {
      path.admission().onClear();
    }
    return tenant != null
        ? tagWriter.get().invalidate(List.of(Tags.ofTenant(tenant, settings.name())), now, thread)
        : counted(transaction -> submit(new Write.Clear<>(), transaction, now, thread));
  }

  /** Adds each good key to {@code refs}, and returns the failure of a bad one. */
  private @Nullable RuntimeException encode(Iterable<? extends K> written, List<KeyRef<K>> refs) {
    RuntimeException badKey = null;
    for (K key : written) {
      try {
        refs.add(keys.refOf(key));
      } catch (RuntimeException e) {
        badKey = e;
      }
    }
    return badKey;
  }

  private CompletableFuture<Boolean> submit(
      Write<K, V> write, @Nullable Transaction transaction, boolean now, Executor thread) {
    if (transaction != null) {
      transactions.defer(transaction, write);
    }
    return transaction == null || now ? path.write(write, thread) : completedFuture(false);
  }

  /**
   * Makes a closing node wait for the write. The count goes up before the check, so a write is
   * either refused or waited for.
   */
  private CompletableFuture<Boolean> counted(
      Function<@Nullable Transaction, CompletableFuture<Boolean>> write) {
    AtomicInteger count = path.coherence().writesInProgress();
    count.incrementAndGet();
    try {
      node.checkOpen();
      return write
          .apply(transactions.current())
          .whenComplete((result, failure) -> uncount(count, failure));
    } catch (RuntimeException | Error e) {
      uncount(count, e);
      throw e;
    }
  }

  private void uncount(AtomicInteger count, @Nullable Throwable failure) {
    if (failure != null && (node.isClosed() || Futures.unwrap(failure) instanceof Error)) {
      transactions.onLostWrite();
    }
    count.decrementAndGet();
  }

  private Write.Put<K, V> putOf(
      KeyRef<K> key,
      @Nullable V value,
      @Nullable Supplier<Duration> age,
      Collection<String> tags,
      @Nullable Transaction transaction) {
    long now = clock.now();
    Expiry<K, V> expiry = settings.expiry();
    Lifetime lifetime =
        age == null
            ? expiry.begin(key.key(), value, now)
            : expiry.beginLasting(key.key(), value, now);
    // Reads take a shared put from the store, unless that fails.
    EncodedEntry<V> encoded =
        codec.encode(key, value, lifetime, path.coherence().store().isShared());
    long start =
        age == null || age.get().isZero() ? NodeClock.FOREVER_NANOS : clock.startNanosOf(age);
    return new Write.Put<>(
        key,
        path.dependencies().attach(key, value, encoded, tags, List.of()),
        age != null,
        transaction == null ? start : Math.min(start, clock.startNanosOf(transaction::age)),
        List.of());
  }

  /** If an equal key may have another name, only a clear is sure to reach its entry. */
  private Write<K, V> invalidationOf(List<KeyRef<K>> refs) {
    for (KeyRef<K> ref : refs) {
      if (!ref.name().isCanonical()) {
        return clearForLooseKey();
      }
    }
    return new Write.Invalidate<>(refs);
  }

  private Write<K, V> clearForLooseKey() {
    if (!warned.getAndSet(true)) {
      LOG.warn(
          "A write clears all of cache '{}', because keys that equal the written one may have other"
              + " names. Use a key whose equals method compares its fields as they are.",
          settings.name());
    }
    return new Write.Clear<>();
  }

  /** The source has been written, so a bad key or value must not leave anything stale. */
  private CompletableFuture<Boolean> invalidateThenFail(
      List<KeyRef<K>> refs,
      RuntimeException failure,
      @Nullable Transaction transaction,
      Executor thread) {
    return submit(invalidationOf(refs), transaction, false, thread)
        .thenCompose(ignored -> CompletableFuture.failedFuture(failure));
  }
}
