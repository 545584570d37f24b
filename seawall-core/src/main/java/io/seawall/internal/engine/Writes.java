package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.EntryCodec.Packed;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Lifetime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a caller's writes to the {@link Writer}, or leaves them with the caller's transaction. */
final class Writes<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(Writes.class);

  private final AtomicBoolean warned = new AtomicBoolean();
  private final CacheComponents<K, V> cache;
  private final Writer<K, V> writer;
  private final TransactionBuffer<K, V> work;

  Writes(CacheComponents<K, V> cache, Writer<K, V> writer, TransactionBuffer<K, V> work) {
    this.cache = cache;
    this.writer = writer;
    this.work = work;
  }

  /** With an {@code age}, it is a lasting put. */
  CompletableFuture<Void> put(K key, @Nullable V value, @Nullable Duration age, Executor thread) {
    return underWay(() -> putValue(key, value, age, thread));
  }

  /** With {@code now}, a transaction's invalidations take effect before its commit as well. */
  CompletableFuture<Void> invalidate(Iterable<? extends K> keys, boolean now, Executor thread) {
    return underWay(() -> invalidateKeys(keys, now, thread));
  }

  CompletableFuture<Void> invalidate(List<KeyRead<K, V>> requests, Executor thread) {
    return underWay(() -> invalidateRequests(requests, false, thread));
  }

  CompletableFuture<Void> clear(boolean now, Executor thread) {
    return underWay(() -> clearAll(now, thread));
  }

  /**
   * Has a closing node wait until Redis has the write, or is owed it. The count goes up before the
   * check, so a write is either refused or waited for.
   */
  private CompletableFuture<Void> underWay(Supplier<CompletableFuture<Void>> write) {
    AtomicInteger count = cache.writesUnderWay;
    count.incrementAndGet();
    try {
      cache.node.checkOpen();
      return write.get().whenComplete((result, failure) -> count.decrementAndGet());
    } catch (RuntimeException | Error e) {
      count.decrementAndGet();
      throw e;
    }
  }

  private CompletableFuture<Void> putValue(
      K key, @Nullable V value, @Nullable Duration age, Executor thread) {
    KeyRead<K, V> request = cache.request(key);
    Transaction transaction = cache.node.transaction();
    Put<V> put;
    try {
      put = prepare(request, value, age, transaction);
    } catch (RuntimeException e) {
      return invalidateThenFail(List.of(request), e, thread);
    }
    boolean clears = !request.cacheKey.isCanonical();
    CompletableFuture<Void> cleared = clears ? clearForKey(false, thread) : Futures.done();
    if (transaction != null) {
      work.deferWrite(transaction, request, put);
      return cleared;
    }
    return clears
        ? cleared.thenCompose(
            done -> writer.put(request, put.afterOwnClear(cache.clock.now()), thread))
        : writer.put(request, put, thread);
  }

  private Put<V> prepare(
      KeyRead<K, V> request,
      @Nullable V value,
      @Nullable Duration age,
      @Nullable Transaction transaction) {
    Expiry<K, V> expiry = cache.settings.expiry();
    long now = cache.clock.now();
    Lifetime lifetime =
        age == null
            ? expiry.begin(request.key, value, now)
            : expiry.beginLasting(request.key, value, now);
    Duration open = transaction == null ? Duration.ZERO : transaction.age();
    Packed<V> packed = cache.packer.pack(request.cacheKey, value, lifetime);
    return age == null
        ? Put.undated(packed)
        : Put.lasting(packed, open.compareTo(age) > 0 ? open : age, now);
  }

  /** Entries of keys that equal the written one cannot be found by name. */
  private CompletableFuture<Void> clearForKey(boolean now, Executor thread) {
    if (!warned.getAndSet(true)) {
      LOG.warn(
          "A write clears all of cache '{}', because keys that equal the written one may have other"
              + " names. Use a key whose equals method compares its fields as they are.",
          cache.settings.name());
    }
    return clearAll(now, thread);
  }

  private CompletableFuture<Void> invalidateKeys(
      Iterable<? extends K> keys, boolean now, Executor thread) {
    List<KeyRead<K, V>> requests = new ArrayList<>();
    RuntimeException badKey = null;
    for (K key : keys) {
      try {
        requests.add(cache.request(key));
      } catch (RuntimeException e) {
        badKey = e;
      }
    }
    return badKey == null
        ? invalidateRequests(requests, now, thread)
        : invalidateThenFail(requests, badKey, thread);
  }

  private CompletableFuture<Void> clearAll(boolean now, Executor thread) {
    Transaction transaction = cache.node.transaction();
    if (transaction != null) {
      work.deferClear(transaction);
    }
    return transaction == null || now ? writer.clear(thread) : Futures.done();
  }

  private CompletableFuture<Void> invalidateRequests(
      List<KeyRead<K, V>> requests, boolean now, Executor thread) {
    for (KeyRead<K, V> request : requests) {
      if (!request.cacheKey.isCanonical()) {
        return clearForKey(now, thread);
      }
    }
    Transaction transaction = cache.node.transaction();
    if (transaction != null) {
      requests.forEach(request -> work.deferWrite(transaction, request, null));
    }
    return transaction == null || now ? writer.invalidate(requests, thread) : Futures.done();
  }

  /** The source has been written, so a bad key or value must not leave anything stale. */
  private CompletableFuture<Void> invalidateThenFail(
      List<KeyRead<K, V>> requests, RuntimeException failure, Executor thread) {
    return invalidateRequests(requests, false, thread)
        .thenCompose(ignored -> CompletableFuture.failedFuture(failure));
  }
}
