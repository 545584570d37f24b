package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.entry.CacheKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What open transactions have done to one cache, kept from everybody else until they commit. */
final class TransactionBuffer<K, V> {
  /** Loaded values beyond this are not worth holding on to. */
  private static final int MOST_LOADS_KEPT = 1_000;

  private static final long REUSE_MILLIS = 1_000;

  /** A load of the transaction's own, and when it was asked for. */
  private record Kept<K, V>(KeyRead<K, V> request, long at) {}

  /** A deferred put, or an invalidation if it has no value. */
  private record Write<K, V>(KeyRead<K, V> request, @Nullable Put<V> put) {}

  /** Touched only by its transaction's thread. */
  private final class Work {
    final Map<CacheKey, Write<K, V>> writes = new LinkedHashMap<>();
    final Map<CacheKey, Kept<K, V>> loads = new LinkedHashMap<>();
    final Transaction transaction;
    boolean cleared;

    Work(Transaction transaction) {
      this.transaction = transaction;
    }

    boolean hasWritten() {
      return cleared || !writes.isEmpty();
    }
  }

  private final CacheComponents<K, V> cache;
  private final Writer<K, V> writer;
  private final Map<Transaction, Work> open = new ConcurrentHashMap<>();

  TransactionBuffer(CacheComponents<K, V> cache, Writer<K, V> writer) {
    this.cache = cache;
    this.writer = writer;
  }

  /**
   * Whether this thread's transaction has written to the cache, so that the tiers may mislead it.
   */
  boolean hasWritten() {
    Work work = current();
    return work != null && work.hasWritten();
  }

  /** Lets a request see its transaction's own work: a put's value, a load's, or else the source. */
  void showOwnWrite(KeyRead<K, V> request) {
    Work work = current();
    if (work == null) {
      return;
    }
    Write<K, V> write = work.writes.get(request.cacheKey);
    if (write == null && !work.cleared) {
      showOwnLoad(work, request);
      return;
    }
    LoadScope scope = LoadScope.current();
    if (scope != null) {
      scope.keepPrivate();
    }
    if (write != null && write.put() != null && !work.transaction.isPartlyRolledBack()) {
      request.result = new Answered<>(write.put().value().entry(), Origin.LOCAL, false);
    } else {
      request.sourceOnly = true;
    }
  }

  /**
   * A transaction keeps a load for as long as any node may lag behind a write, as a local copy
   * would.
   */
  private void showOwnLoad(Work work, KeyRead<K, V> request) {
    Kept<K, V> kept = work.loads.get(request.cacheKey);
    if (kept != null
        && kept.request().result instanceof Answered<V> answer
        && cache.local.isEnabled()
        && !work.transaction.isReadOnly()
        && !work.transaction.isPartlyRolledBack()
        && cache.clock.now()
            < Math.min(kept.at() + REUSE_MILLIS, answer.entry().lifetime().expiresAt())
        && cache.node.journal.lastWrite(cache, request.cacheKey) < kept.at()) {
      request.result = new Answered<>(answer.entry(), Origin.LOCAL, false);
    }
  }

  void deferWrite(Transaction transaction, KeyRead<K, V> request, @Nullable Put<V> put) {
    Work work = workToWriteIn(transaction);
    work.loads.remove(request.cacheKey);
    work.writes.put(request.cacheKey, new Write<>(request, put));
  }

  void deferClear(Transaction transaction) {
    Work work = workToWriteIn(transaction);
    work.loads.clear();
    work.writes.clear();
    work.cleared = true;
  }

  /** Keeps what a transaction loaded for itself, to be stored if it commits. */
  void keepLoad(Transaction transaction, KeyRead<K, V> loaded, long askedAt) {
    Work work = workOf(transaction);
    if (work.loads.size() < MOST_LOADS_KEPT) {
      work.loads.put(loaded.cacheKey, new Kept<>(loaded, askedAt));
    }
  }

  private @Nullable Work current() {
    Transaction transaction = cache.slowPathRequests.get() == 0 ? null : cache.node.transaction();
    return transaction == null ? null : open.get(transaction);
  }

  private Work workOf(Transaction transaction) {
    Work work = open.get(transaction);
    if (work == null) {
      transaction.afterCompletion(committed -> finish(transaction, committed));
      work = new Work(transaction);
      open.put(transaction, work);
      cache.slowPathRequests.incrementAndGet();
    }
    return work;
  }

  /** A closing node waits for deferred writes like for any other, in every cache of a commit. */
  private Work workToWriteIn(Transaction transaction) {
    Work work = workOf(transaction);
    if (!work.hasWritten()) {
      cache.writesUnderWay.incrementAndGet();
    }
    return work;
  }

  private void finish(Transaction transaction, @Nullable Boolean committed) {
    Work work = Objects.requireNonNull(open.remove(transaction));
    cache.slowPathRequests.decrementAndGet();
    try {
      if (!Boolean.FALSE.equals(committed)) {
        apply(work, committed);
      }
    } finally {
      if (work.hasWritten()) {
        cache.writesUnderWay.decrementAndGet();
      }
    }
  }

  /** {@code committed} is null if nobody knows. */
  private void apply(Work work, @Nullable Boolean committed) {
    if (work.cleared) {
      BlockingDriver.await(writer::clear);
    }
    List<KeyRead<K, V>> invalidated = new ArrayList<>();
    for (Write<K, V> write : work.writes.values()) {
      Put<V> put = write.put();
      if (put == null || committed == null) {
        invalidated.add(write.request());
      } else {
        Put<V> dated = work.cleared ? put.afterOwnClear(cache.clock.now()) : put;
        BlockingDriver.await(thread -> writer.put(write.request(), dated, thread));
      }
    }
    BlockingDriver.await(thread -> writer.invalidate(invalidated, thread));
    SourceReadTime snapshot = SourceReadTime.of(work.transaction, cache);
    if (committed != null && snapshot.isCheckable()) {
      BlockingDriver.await(thread -> offer(work, snapshot, thread));
    }
  }

  private CompletableFuture<Void> offer(Work work, SourceReadTime snapshot, BlockingDriver thread) {
    ConditionalFill<K, V> offers = new ConditionalFill<>(cache, snapshot, thread);
    for (Kept<K, V> kept : work.loads.values()) {
      KeyRead<K, V> loaded = kept.request();
      if (loaded.result instanceof Answered<V> answer) {
        offers.add(loaded, answer.entry().valueForCaller());
      }
    }
    return offers.all();
  }
}
