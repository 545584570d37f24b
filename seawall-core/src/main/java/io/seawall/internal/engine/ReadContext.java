package io.seawall.internal.engine;

import static java.util.Objects.requireNonNull;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.source.Permit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One read of one or more keys: its loader, its thread and its patience. Its steps run one after
 * another, so its requests need no locks.
 */
final class ReadContext<K, V> {
  /**
   * The loader that a transaction waits for on another node may be waiting for a connection too.
   */
  private static final long WAIT_IN_TRANSACTION_MILLIS = 1_000;

  /** What a call is for. */
  enum Purpose {
    READ,
    /** Looks in the tiers, and loads nothing. */
    PEEK,
    /** Replaces values that are still good. Never waits, and nobody hears of a refusal. */
    REFRESH,
    /** Loads keys that nobody has asked for yet, and gives way to reads. */
    WARM_UP
  }

  final BatchLoader<K, V> loader;
  final Purpose purpose;

  /** The load from whose loader this call was made, if any. */
  final @Nullable LoadScope scope;

  /** The transaction that the loader would run in, if any. */
  final @Nullable Transaction transaction;

  /** When the call was made, in the node's nanoseconds. */
  final long arrival;

  final long arrivalMillis;
  private final CacheComponents<K, V> cache;
  private final Node node;
  private final @Nullable BlockingDriver caller;
  private final long maxWait;
  private long remainingWait;

  /** Without a {@code caller}, the call runs on the node's threads. */
  ReadContext(
      CacheComponents<K, V> cache,
      BatchLoader<K, V> loader,
      Purpose purpose,
      @Nullable BlockingDriver caller,
      @Nullable LoadScope scope) {
    this.cache = cache;
    this.loader = loader;
    this.purpose = purpose;
    this.caller = caller;
    this.scope = scope;
    node = cache.node;
    transaction = caller == null ? null : node.transaction();
    long limit = transaction == null ? Long.MAX_VALUE : WAIT_IN_TRANSACTION_MILLIS;
    maxWait = purpose == Purpose.REFRESH ? 0 : Math.min(limit, cache.settings.maxWait());
    remainingWait = maxWait;
    arrival = node.clock.nanos();
    arrivalMillis = node.clock.millisAt(arrival);
  }

  ReadContext<K, V> refresh(boolean inBackground) {
    return inBackground
        ? new ReadContext<>(cache, loader, Purpose.REFRESH, null, null)
        : new ReadContext<>(cache, loader, Purpose.REFRESH, caller, scope);
  }

  /** The permit of the loader that made this call, if that loads from the same source. */
  @Nullable Permit heldPermit() {
    return scope == null ? null : scope.permitOf(cache.guard);
  }

  boolean isBlocking() {
    return caller != null && !caller.mayLeave();
  }

  /** Whether the caller's thread is only there for the sake of the loader. */
  boolean borrowsThread() {
    return caller != null && caller.mayLeave();
  }

  /** Gives a borrowed thread back. From then on the call cannot load. */
  void returnThread() {
    if (borrowsThread()) {
      requireNonNull(caller).leave();
    }
  }

  boolean hasReturnedThread() {
    return caller != null && caller.left.isDone();
  }

  Executor thread() {
    return caller != null ? caller : node.threads.steps;
  }

  Executor loaderThread() {
    return caller != null ? Runnable::run : node.asyncLoaders;
  }

  /** Takes the next step once {@code event} has happened, on the call's thread. */
  <T> CompletableFuture<Void> after(
      CompletableFuture<T> event, Function<T, CompletableFuture<Void>> step) {
    boolean elsewhere = roams() && !requireNonNull(caller).isCurrent();
    return elsewhere
        ? event.thenComposeAsync(step, thread())
        : Futures.after(event, thread(), step);
  }

  /**
   * Like {@link #after}, for a step that is brief and runs none of the user's code. Waking a
   * blocked caller costs more than such a step, so whichever thread brings the event about takes
   * it.
   */
  <T> CompletableFuture<Void> rightAfter(
      CompletableFuture<T> event, Predicate<T> isBrief, Function<T, CompletableFuture<Void>> step) {
    return roams()
        ? event.thenCompose(
            result -> isBrief.test(result) ? step.apply(result) : after(event, step))
        : after(event, step);
  }

  /** Takes a step for each slice of a list, one slice after the other. */
  <T> CompletableFuture<Void> inSlices(
      List<T> items, int size, Function<List<T>, CompletableFuture<Void>> step) {
    return Futures.inSlices(items, size, thread(), step);
  }

  /** Waits for an event for as long as the call's patience lasts, then takes a brief step. */
  CompletableFuture<Void> afterWaiting(
      CompletableFuture<?> event,
      LongSupplier stuckSince,
      Function<Verdict, CompletableFuture<Void>> step) {
    if (event.isDone()) {
      return CompletableFuture.completedFuture(Verdict.HAPPENED).thenCompose(step);
    }
    long start = node.clock.now();
    CompletableFuture<Verdict> wait = node.waiters.await(event, start + remainingWait, stuckSince);
    if (caller != null) {
      caller.interrupted.thenRun(() -> wait.complete(Verdict.INTERRUPTED));
    }
    return rightAfter(
        wait,
        verdict -> true,
        verdict -> {
          remainingWait -= node.clock.now() - start;
          return step.apply(verdict);
        });
  }

  /** A transaction can be asked only on its own thread. */
  private boolean roams() {
    return isBlocking() && transaction == null;
  }

  /** Each batch of a bulk read may wait anew, unless an earlier one has already waited in vain. */
  void renewWait() {
    remainingWait = remainingWait > 0 ? maxWait : 0;
  }
}
