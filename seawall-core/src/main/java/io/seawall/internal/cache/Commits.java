package io.seawall.internal.cache;

import static java.util.Objects.requireNonNull;

import io.seawall.Transactions;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.Intents;
import io.seawall.internal.write.WritePath;
import io.seawall.spi.WriteIntent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins what one transaction does in all caches, so that it has one write intent and sends its
 * writes together.
 */
public final class Commits {
  /** A transaction's work in one cache. */
  interface Part {
    /** See {@link WritePath#intended}. */
    List<WriteTarget> intended();

    /**
     * Decides what to send, before any part has sent anything.
     *
     * @param withPuts false to send the puts as invalidations too
     */
    void plan(boolean withPuts);

    CompletableFuture<?> sendInvalidations(Executor thread);

    CompletableFuture<?> sendPuts(Executor thread);

    CompletableFuture<?> storeLoads(Executor thread);

    /** From now on the work is no longer the transaction's own. */
    void detach();

    /** The last call. */
    void end();
  }

  private final Transactions transactions;
  private final Intents intents;
  private final Map<Transaction, Commit> open = new ConcurrentHashMap<>();

  public Commits(Transactions transactions, Intents intents) {
    this.transactions = transactions;
    this.intents = intents;
  }

  @Nullable Transaction current() {
    return transactions.current();
  }

  /** For a change outside a transaction. In one, the commit has the intent. */
  WriteIntent intend(Supplier<List<WriteTarget>> writes) {
    return intents == Intents.NONE || current() != null
        ? WriteIntent.NONE
        : intents.begin(writes.get());
  }

  /** Whether this thread's transaction has written something that the entry depends on. */
  boolean outdates(Entry<?> entry) {
    Transaction transaction = entry.dependencies() == null || open.isEmpty() ? null : current();
    Commit commit = transaction == null ? null : open.get(transaction);
    return commit != null && commit.written.outdates(entry, 0);
  }

  /** See {@link Intents#onLostWrite}. */
  void onLostWrite() {
    intents.onLostWrite();
  }

  /** Adds the part that is made for the transaction's sequence of writes. */
  <P extends Part> P join(Transaction transaction, Function<WriteSequence, P> newPart) {
    Commit commit = open.get(transaction);
    if (commit == null) {
      transaction.afterCompletion(
          committed -> requireNonNull(open.remove(transaction)).finish(committed));
      commit = new Commit();
      open.put(transaction, commit);
    }
    P part = newPart.apply(commit.written);
    commit.parts.add(part);
    return part;
  }

  /** A part of the transaction has taken on these writes. */
  void onWrite(Transaction transaction, List<WriteTarget> writes) {
    Commit commit = requireNonNull(open.get(transaction));
    commit.written.add(writes);
    if (commit.prepared) {
      commit.record(writes);
    } else if (!commit.hasWritten) {
      commit.hasWritten = true;
      transaction.beforeCommit(commit::prepare);
    }
  }

  /** Used only by its transaction's thread. */
  private final class Commit {
    final List<Part> parts = new ArrayList<>();
    final List<WriteIntent> recorded = new ArrayList<>();
    final WriteSequence written = new WriteSequence();
    boolean hasWritten;
    boolean prepared;

    void prepare() {
      prepared = true;
      record(parts.stream().flatMap(part -> part.intended().stream()).toList());
    }

    void record(List<WriteTarget> writes) {
      WriteIntent intent = intents.begin(writes);
      recorded.add(intent);
      BlockingDriver.await(driver -> intent.recorded());
    }

    /** {@code committed} is null if the outcome is unknown. Puts then become invalidations. */
    void finish(@Nullable Boolean committed) {
      parts.forEach(Part::detach);
      try {
        if (committed == null || committed) {
          BlockingDriver.await(driver -> write(committed != null, driver));
        }
        if (committed != null && committed) {
          BlockingDriver.await(
              driver -> Futures.all(parts.stream().map(part -> part.storeLoads(driver)).toList()));
        }
      } catch (RuntimeException | Error e) {
        intents.onLostWrite();
        throw e;
      } finally {
        recorded.forEach(WriteIntent::close);
        parts.forEach(Part::end);
      }
    }

    private CompletableFuture<Void> write(boolean withPuts, Executor thread) {
      List<CompletableFuture<?>> sent = new ArrayList<>();
      parts.forEach(part -> part.plan(withPuts));
      parts.forEach(part -> sent.add(part.sendInvalidations(thread)));
      parts.forEach(part -> sent.add(part.sendPuts(thread)));
      return Futures.all(sent);
    }
  }
}
