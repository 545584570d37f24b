package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.engine.Packer.Packed;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a caller's writes to the {@link Writer}, or leaves them with the caller's transaction. */
final class Writes<K, V> {
  private final Layers<K, V> cache;
  private final Writer<K, V> writer;
  private final TransactionalWork<K, V> work;

  Writes(Layers<K, V> cache, Writer<K, V> writer, TransactionalWork<K, V> work) {
    this.cache = cache;
    this.writer = writer;
    this.work = work;
  }

  CompletableFuture<Void> put(K key, @Nullable V value, Executor thread) {
    return underWay(() -> putValue(key, value, thread));
  }

  /** With {@code now}, a transaction's invalidations take effect before its commit as well. */
  CompletableFuture<Void> invalidate(Iterable<? extends K> keys, boolean now, Executor thread) {
    return underWay(() -> invalidateKeys(keys, now, thread));
  }

  CompletableFuture<Void> invalidate(List<Request<K, V>> requests, Executor thread) {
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

  private CompletableFuture<Void> putValue(K key, @Nullable V value, Executor thread) {
    Request<K, V> request = cache.request(key);
    Packed<V> packed;
    try {
      packed =
          cache.packer.pack(value, cache.settings.expiry().begin(key, value, cache.clock.now()));
    } catch (RuntimeException e) {
      return invalidateThenFail(List.of(request), e, thread);
    }
    Transaction transaction = cache.node.transaction();
    if (transaction == null) {
      return writer.put(request, packed, thread);
    }
    work.deferWrite(transaction, request, packed);
    return Futures.done();
  }

  private CompletableFuture<Void> invalidateKeys(
      Iterable<? extends K> keys, boolean now, Executor thread) {
    List<Request<K, V>> requests = new ArrayList<>();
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
      List<Request<K, V>> requests, boolean now, Executor thread) {
    Transaction transaction = cache.node.transaction();
    if (transaction != null) {
      requests.forEach(request -> work.deferWrite(transaction, request, null));
    }
    return transaction == null || now ? writer.invalidate(requests, thread) : Futures.done();
  }

  /** The source has been written, so a bad key or value must not leave anything stale. */
  private CompletableFuture<Void> invalidateThenFail(
      List<Request<K, V>> requests, RuntimeException failure, Executor thread) {
    return invalidateRequests(requests, false, thread)
        .thenCompose(ignored -> CompletableFuture.failedFuture(failure));
  }
}
