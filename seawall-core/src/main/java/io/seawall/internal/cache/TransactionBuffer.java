package io.seawall.internal.cache;

import io.seawall.Origin;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.LoadCoordinator;
import io.seawall.internal.load.LoadScope;
import io.seawall.internal.load.Result.FollowUp;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.write.Write;
import io.seawall.internal.write.WritePath;
import io.seawall.spi.WriteIntent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The writes and loads of open transactions in one cache, hidden from others until they commit. */
public final class TransactionBuffer<K, V> {
  private static final int MAX_LOADS_KEPT = 1_000;

  /** A transaction reuses its own load for as long as any node may lag behind a write. */
  private static final long REUSE_MILLIS = LogPosition.MAX_LAG_MILLIS;

  private record OwnLoad<K, V>(KeyRead<K, V> read, Entry<V> entry, long startedAt) {}

  /** A put, or an invalidation if that is null, at a position in the {@link WriteSequence}. */
  private record OwnWrite<K, V>(KeyRef<K> key, Write.@Nullable Put<K, V> put, int position) {}

  /** Used only by its transaction's thread. */
  private final class Work implements Commits.Part {
    final Transaction transaction;
    final Map<CacheKey, OwnWrite<K, V>> writes = new LinkedHashMap<>();
    final Map<CacheKey, OwnLoad<K, V>> loads = new LinkedHashMap<>();
    boolean cleared;

    private final WriteSequence sequence;
    private final List<Write.Put<K, V>> puts = new ArrayList<>();
    private final List<KeyRef<K>> invalidated = new ArrayList<>();
    private CompletableFuture<?> clear = Futures.done();

    Work(Transaction transaction, WriteSequence sequence) {
      this.transaction = transaction;
      this.sequence = sequence;
    }

    boolean hasWritten() {
      return cleared || !writes.isEmpty();
    }

    void add(KeyRef<K> key, Write.@Nullable Put<K, V> put) {
      loads.remove(key.name());
      writes.put(key.name(), new OwnWrite<>(key, put, sequence.size()));
    }

    /** Its put, unless the transaction went on to write something that the value depends on. */
    Write.@Nullable Put<K, V> putOf(OwnWrite<K, V> write) {
      Write.Put<K, V> put = write.put();
      return put == null || sequence.outdates(put.value().entry(), write.position()) ? null : put;
    }

    /** The transaction's clears that cover the key. */
    private List<WriteTarget> clearsOf(KeyRef<K> key) {
      List<WriteTarget> clears = new ArrayList<>();
      if (cleared) {
        clears.add(coherence.targetOf(null));
      }
      WriteTarget forTenant = writePath.dependencies().tenantsClearOf(key);
      if (forTenant != null && sequence.contains(forTenant)) {
        clears.add(forTenant);
      }
      return clears;
    }

    @Override
    public List<WriteTarget> intended() {
      return writePath.intended(
          cleared
              ? new Write.Clear<>()
              : new Write.Invalidate<>(writes.values().stream().map(OwnWrite::key).toList()));
    }

    @Override
    public void plan(boolean withPuts) {
      for (OwnWrite<K, V> write : writes.values()) {
        Write.Put<K, V> put = withPuts ? putOf(write) : null;
        if (put == null) {
          invalidated.add(write.key());
        } else {
          puts.add(put.afterOwnClears(clearsOf(write.key())));
        }
      }
    }

    @Override
    public CompletableFuture<?> sendInvalidations(Executor thread) {
      if (cleared) {
        clear = writePath.write(new Write.Clear<>(), thread);
      }
      return CompletableFuture.allOf(
          clear, writePath.write(new Write.Invalidate<>(invalidated), thread));
    }

    /** A put must carry the generation that the clear begins. */
    @Override
    public CompletableFuture<?> sendPuts(Executor thread) {
      return Futures.after(
          clear,
          thread,
          ignored -> Futures.all(puts.stream().map(put -> writePath.write(put, thread)).toList()));
    }

    @Override
    public CompletableFuture<?> storeLoads(Executor thread) {
      SourceReadTime snapshot = SourceReadTime.of(transaction, clock);
      if (!coherence.canDetectWritesSince(snapshot, clock.now())) {
        return Futures.done();
      }
      return Futures.all(
          loads.values().stream()
              .map(
                  load ->
                      coordinator.fillIfUnchanged(
                          load.read(),
                          load.entry().valueForCaller(),
                          load.entry().targets(),
                          snapshot,
                          thread))
              .toList());
    }

    @Override
    public void detach() {
      open.remove(transaction);
      countOpen(-1);
    }

    @Override
    public void end() {
      if (hasWritten()) {
        coherence.writesInProgress().decrementAndGet();
      }
    }
  }

  private final Commits commits;
  private final WritePath<K, V> writePath;
  private final LoadCoordinator<K, V> coordinator;
  private final Coherence<V> coherence;
  private final NodeClock clock;
  private final Map<Transaction, Work> open = new ConcurrentHashMap<>();

  /** The size of {@link #open}. Every local hit reads it, and a field is cheaper than the map. */
  private volatile int openCount;

  public TransactionBuffer(
      Commits commits,
      WritePath<K, V> writePath,
      LoadCoordinator<K, V> coordinator,
      Coherence<V> coherence,
      NodeClock clock) {
    this.commits = commits;
    this.writePath = writePath;
    this.coordinator = coordinator;
    this.coherence = coherence;
    this.clock = clock;
  }

  @Nullable Transaction current() {
    return commits.current();
  }

  /** Whether this thread's transaction has written to the cache, so the tiers are wrong for it. */
  boolean hasWritten() {
    Work work = currentWork();
    return work != null && work.hasWritten();
  }

  /** Lets reads see their transaction's own work: a put's value, a load's, or else the source. */
  List<KeyRead<K, V>> applyOwnWork(List<KeyRead<K, V>> reads) {
    Work work = currentWork();
    return work == null
        ? reads
        : reads.stream().map(read -> applyOwnWork(work.transaction, work, read)).toList();
  }

  boolean outdates(Entry<V> entry) {
    return commits.outdates(entry);
  }

  void onLostWrite() {
    commits.onLostWrite();
  }

  WriteIntent intend(Write<K, V> write) {
    return commits.intend(() -> writePath.intended(write));
  }

  private @Nullable Work currentWork() {
    Transaction transaction = openCount == 0 ? null : current();
    return transaction == null ? null : open.get(transaction);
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
    commits.onWrite(transaction, writePath.intended(write));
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
    Write.Put<K, V> put = write == null ? null : work.putOf(write);
    // Its dependencies were just checked, and the writes before it do not count.
    return put != null && !transaction.isPartlyRolledBack()
        ? read.withResult(new Found<>(put.value().entry().with(null), Origin.LOCAL, false))
        : read.with(Access.SOURCE_ONLY);
  }

  private boolean mayReuse(Transaction transaction, OwnLoad<K, V> load) {
    return coordinator.hasLocalTier()
        && load.entry().dependencies() == null
        && !transaction.isReadOnly()
        && !transaction.isPartlyRolledBack()
        && clock.now()
            < Math.min(load.startedAt() + REUSE_MILLIS, load.entry().lifetime().expiresAt())
        && coherence.lastOwnWrite(load.read().key().name()) < load.startedAt();
  }

  private Work workOf(Transaction transaction) {
    Work work = open.get(transaction);
    if (work == null) {
      work = commits.join(transaction, sequence -> new Work(transaction, sequence));
      open.put(transaction, work);
      countOpen(1);
    }
    return work;
  }

  private synchronized void countOpen(int change) {
    openCount += change;
  }
}
