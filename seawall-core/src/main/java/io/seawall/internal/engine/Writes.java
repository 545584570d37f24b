package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.engine.Packer.Packed;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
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
    cache.node.checkOpen();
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

  /** With {@code now}, a transaction's invalidations take effect before its commit as well. */
  CompletableFuture<Void> invalidate(Iterable<? extends K> keys, boolean now, Executor thread) {
    cache.node.checkOpen();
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

  CompletableFuture<Void> clear(boolean now, Executor thread) {
    cache.node.checkOpen();
    Transaction transaction = cache.node.transaction();
    if (transaction != null) {
      work.deferClear(transaction);
    }
    return transaction == null || now ? writer.clear(thread) : Futures.done();
  }

  CompletableFuture<Void> invalidateRequests(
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
