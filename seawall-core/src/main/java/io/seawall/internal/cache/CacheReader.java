package io.seawall.internal.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Transactions.Transaction;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Driver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.HandoffDriver;
import io.seawall.internal.concurrent.NodeState;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.event.ReadListener;
import io.seawall.internal.event.Steps;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.LoadScope;
import io.seawall.internal.load.ReadContext;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.read.ReadPath;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs reads through the {@link ReadPath}, with the driver that the caller's method needs. */
public record CacheReader<K, V>(
    ReadPath<K, V> path,
    TransactionBuffer<K, V> transactions,
    AsyncDriver async,
    Executor callbacks,
    Steps steps,
    NodeState node,
    NodeClock clock) {

  /** Blocks until each read has its result. */
  public List<KeyRead<K, V>> read(
      List<KeyRead<K, V>> reads, BatchLoader<K, V> loader, Purpose purpose) {
    Transaction transaction = transactions.current();
    if (transaction == null) {
      return BlockingDriver.await(
          driver -> path.read(context(loader, purpose, driver, null), reads));
    }
    long startedAt = clock.now();
    var inTransaction =
        purpose == Purpose.PUT_IF_ABSENT
            ? null
            : new ReadContext.InTransaction(
                transaction.isReadOnly(), SourceReadTime.of(transaction, clock));
    List<KeyRead<K, V>> results =
        BlockingDriver.await(
            driver -> readWithOwnWork(context(loader, purpose, driver, inTransaction), reads));
    transactions.keepLoads(transaction, results, startedAt);
    return results;
  }

  /**
   * A cached value is read again from the source if the transaction has written what it depends on.
   */
  private CompletableFuture<List<KeyRead<K, V>>> readWithOwnWork(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    return context.driver.after(
        path.read(context, transactions.applyOwnWork(reads)),
        results ->
            Futures.replaceWhere(
                results,
                read ->
                    read.result() instanceof Found<V> found
                        && found.origin() != Origin.SOURCE
                        && transactions.outdates(found.entry()),
                outdated -> {
                  if (context.scope != null) {
                    context.scope.keepPrivate();
                  }
                  return path.read(
                      context,
                      outdated.stream()
                          .map(read -> KeyRead.<K, V>of(read.key()).with(Access.SOURCE_ONLY))
                          .toList());
                }));
  }

  /** Reads on the node's threads, outside the caller's transaction. */
  CompletableFuture<@Nullable Lookup<V>> readAsync(
      KeyRead<K, V> read, BatchLoader<K, V> loader, Purpose purpose, ReadListener listener) {
    ReadContext<K, V> context = context(loader, purpose, async, null);
    List<KeyRead<K, V>> reads = transactions.applyOwnWork(List.of(read));
    return respondAfter(async.start(() -> path.read(context, reads)), listener);
  }

  /** Starts as a blocking read, and becomes asynchronous once the loader has been called. */
  CompletableFuture<@Nullable Lookup<V>> readHere(
      KeyRead<K, V> read, BatchLoader<K, V> loader, ReadListener listener) {
    if (transactions.current() != null) {
      return respondAfter(completedFuture(read(List.of(read), loader, Purpose.READ)), listener);
    }
    HandoffDriver driver = new HandoffDriver(async);
    ReadContext<K, V> context = context(loader, Purpose.READ, driver, null);
    var results = async.start(() -> path.read(context, List.of(read)));
    driver.runUntilHandoff(results);
    return respondAfter(results, listener);
  }

  /**
   * Tells a loader that depends on its reads of this one. False if no such loader is running here.
   */
  boolean noteRead(Supplier<CacheKey> key) {
    LoadScope scope = LoadScope.current();
    if (scope == null || !scope.dependsOnReads()) {
      return false;
    }
    scope.onRead(List.of(path.coherence().targetOf(key.get()), path.coherence().targetOf(null)));
    return true;
  }

  /** Null only for a peek that found nothing. */
  @Nullable Lookup<V> respond(
      KeyRead<K, V> read, @Nullable LoadScope scope, ReadListener listener) {
    if (scope != null && read.result() instanceof Found<V> found) {
      scope.onRead(found.entry().targets());
    }
    if (read.result() instanceof Found<V> found && found.origin() == Origin.REJECTED) {
      listener.onRejectedKey(false);
      return found.forCaller();
    }
    Lookup<V> answer = path.respond(read, scope);
    if (answer != null) {
      listener.onAnswer(answer);
    }
    return answer;
  }

  private CompletableFuture<@Nullable Lookup<V>> respondAfter(
      CompletableFuture<List<KeyRead<K, V>>> results, ReadListener listener) {
    // What a loader chains to its read is still a part of the loader, and may read again.
    LoadScope scope = LoadScope.current();
    return Futures.after(
        results,
        scope == null ? callbacks : scope.extendTo(callbacks),
        reads -> completedFuture(respond(reads.get(0), scope, listener)));
  }

  private ReadContext<K, V> context(
      BatchLoader<K, V> loader,
      Purpose purpose,
      Driver driver,
      ReadContext.@Nullable InTransaction transaction) {
    node.checkReadable();
    return new ReadContext<>(
        loader,
        purpose,
        driver,
        steps.forCurrentThread(),
        LoadScope.current(),
        transaction,
        path.settings().maxWait(),
        clock);
  }
}
