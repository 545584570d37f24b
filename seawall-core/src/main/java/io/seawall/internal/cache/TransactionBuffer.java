package io.seawall.internal.cache;

import static java.util.Objects.requireNonNull;

import io.seawall.Origin;
import io.seawall.Transactions;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.LoadCoordinator;
import io.seawall.internal.load.LoadScope;
import io.seawall.internal.load.Result.FollowUp;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.write.Write;
import io.seawall.internal.write.WritePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The writes and loads of open transactions in one cache, hidden from others until they commit. */
public final class TransactionBuffer<K, V> {
  private static final int MAX_LOADS_KEPT = 1_000;

  /** A transaction reuses its own load for as long as any node may lag behind a write. */
  private static final long REUSE_MILLIS = 1_000;

  private record OwnLoad<K, V>(KeyRead<K, V> read, Entry<V> entry, long startedAt) {}

  /** A put, or an invalidation if that is null. */
  private record OwnWrite<K, V>(KeyRef<K> key, Write.@Nullable Put<K, V> put) {}

  /** Used only by its transaction's thread. */
  private final class Work {
    final Map<CacheKey, OwnWrite<K, V>> writes = new LinkedHashMap<>();
    final Map<CacheKey, OwnLoad<K, V>> loads = new LinkedHashMap<>();
    boolean cleared;

    boolean hasWritten() {
      return cleared || !writes.isEmpty();
    }

    void add(KeyRef<K> key, Write.@Nullable Put<K, V> put) {
      loads.remove(key.name());
      writes.put(key.name(), new OwnWrite<>(key, put));
    }
  }

  private final Transactions transactions;
  private final WritePath<K, V> writePath;
  private final LoadCoordinator<K, V> loads;
  private final Coherence<V> coherence;
  private final NodeClock clock;
  private final Map<Transaction, Work> open = new ConcurrentHashMap<>();

  /** The size of {@link #open}. Every local hit reads it, and a field is cheaper than the map. */
  private volatile int openCount;

  public TransactionBuffer(
      Transactions transactions,
      WritePath<K, V> writePath,
      LoadCoordinator<K, V> loads,
      Coherence<V> coherence,
      NodeClock clock) {
    this.transactions = transactions;
    this.writePath = writePath;
    this.loads = loads;
    this.coherence = coherence;
    this.clock = clock;
  }

  @Nullable Transaction current() {
    return transactions.current();
  }

  /** Whether this thread's transaction has written to the cache, so the tiers are wrong for it. */
  boolean hasWritten() {
    Transaction transaction = openCount == 0 ? null : current();
    Work work = transaction == null ? null : open.get(transaction);
    return work != null && work.hasWritten();
  }

  /** Lets reads see their transaction's own work: a put's value, a load's, or else the source. */
  List<KeyRead<K, V>> applyOwnWork(List<KeyRead<K, V>> reads) {
    Transaction transaction = openCount == 0 ? null : current();
    Work work = transaction == null ? null : open.get(transaction);
    return transaction == null || work == null
        ? reads
        : reads.stream().map(read -> applyOwnWork(transaction, work, read)).toList();
  }

  void defer(Transaction transaction, Write<K, V> write) {
    Work work = workOf(transaction);
    boolean first = !work.hasWritten();
    if (write instanceof Write.Put<K, V> put) {
      work.add(put.key(), put);
    } else if (write instanceof Write.Invalidate<K, V> invalidate) {
      invalidate.keys().forEach(key -> work.add(key, null));
    } else {
      work.loads.clear();
      work.writes.clear();
      work.cleared = true;
    }
    if (first && work.hasWritten()) {
      // A closing node waits for deferred writes too, in every cache of a commit.
      coherence.writesInProgress().incrementAndGet();
    }
  }

  /** Keeps what a transaction loaded for itself, to be stored if it commits. */
  void keepLoads(Transaction transaction, List<KeyRead<K, V>> reads, long startedAt) {
    for (KeyRead<K, V> read : reads) {
      if (read.result() instanceof Found<V> found
          && found.followUp() == FollowUp.STORE_AFTER_COMMIT) {
        Work work = workOf(transaction);
        if (work.loads.size() < MAX_LOADS_KEPT) {
          work.loads.put(read.key().name(), new OwnLoad<>(read, found.entry(), startedAt));
        }
      }
    }
  }

  private KeyRead<K, V> applyOwnWork(Transaction transaction, Work work, KeyRead<K, V> read) {
    OwnWrite<K, V> write = work.writes.get(read.key().name());
    if (write == null && !work.cleared) {
      OwnLoad<K, V> load = work.loads.get(read.key().name());
      return load != null && mayReuse(transaction, load)
          ? read.withResult(new Found<>(load.entry(), Origin.LOCAL, false))
          : read;
    }
    LoadScope scope = LoadScope.current();
    if (scope != null) {
      scope.keepPrivate();
    }
    return write != null && write.put() != null && !transaction.isPartlyRolledBack()
        ? read.withResult(new Found<>(write.put().value().entry(), Origin.LOCAL, false))
        : read.with(Access.SOURCE_ONLY);
  }

  private boolean mayReuse(Transaction transaction, OwnLoad<K, V> load) {
    return loads.hasLocalTier()
        && !transaction.isReadOnly()
        && !transaction.isPartlyRolledBack()
        && clock.now()
            < Math.min(load.startedAt() + REUSE_MILLIS, load.entry().lifetime().expiresAt())
        && coherence.lastOwnWrite(load.read().key().name()) < load.startedAt();
  }

  private Work workOf(Transaction transaction) {
    Work work = open.get(transaction);
    if (work == null) {
      transaction.afterCompletion(committed -> finish(transaction, committed));
      work = new Work();
      open.put(transaction, work);
      countOpen(1);
    }
    return work;
  }

  private synchronized void countOpen(int change) {
    openCount += change;
  }

  /** {@code committed} is null if the outcome is unknown. Puts then become invalidations. */
  private void finish(Transaction transaction, @Nullable Boolean committed) {
    Work work = requireNonNull(open.remove(transaction));
    countOpen(-1);
    try {
      if (committed == null || committed) {
        applyWrites(work, committed != null);
      }
      if (committed != null && committed) {
        storeLoads(work, SourceReadTime.of(transaction, clock));
      }
    } finally {
      if (work.hasWritten()) {
        coherence.writesInProgress().decrementAndGet();
      }
    }
  }

  private void applyWrites(Work work, boolean withPuts) {
    List<Supplier<Write.Put<K, V>>> puts = new ArrayList<>();
    List<KeyRef<K>> invalidated = new ArrayList<>();
    for (OwnWrite<K, V> write : work.writes.values()) {
      Write.Put<K, V> put = write.put();
      if (put != null && withPuts) {
        puts.add(work.cleared ? writePath.afterOwnClear(put, clock) : () -> put);
      } else {
        invalidated.add(write.key());
      }
    }
    if (work.cleared) {
      apply(new Write.Clear<>());
    }
    apply(new Write.Invalidate<>(invalidated));
    puts.forEach(put -> apply(put.get()));
  }

  private void apply(Write<K, V> write) {
    BlockingDriver.await(driver -> writePath.write(write, driver));
  }

  private void storeLoads(Work work, SourceReadTime snapshot) {
    if (coherence.canDetectWritesSince(snapshot, clock.now())) {
      BlockingDriver.await(
          driver ->
              Futures.all(
                  work.loads.values().stream()
                      .map(
                          load ->
                              loads.fillIfUnchanged(
                                  load.read(), load.entry().valueForCaller(), snapshot, driver))
                      .toList()));
    }
  }
}
