package io.seawall.internal.engine;

import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.model.Futures;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One read of one or more keys: its loader, its thread and its patience. Its steps run one after
 * another, never on an I/O thread, so its requests need no locks.
 */
final class Call<K, V> {
  /** Whose behalf a call is on. */
  enum Purpose {
    READ,
    /** Replaces values that are still good. Never waits, and nobody hears of a refusal. */
    REFRESH,
    /** Loads keys that nobody has asked for yet, and gives way to reads. */
    WARM_UP
  }

  final BatchLoader<K, V> loader;
  final Purpose purpose;

  /** The load from whose loader this call was made, if any. */
  final @Nullable LoadScope scope;

  /** When the call was made, in the node's nanoseconds. */
  final long arrival;

  final long arrivalMillis;
  private final Node node;
  private final @Nullable CallerThread caller;
  private final long maxWait;
  private long patience;

  /** Without a {@code caller}, the call runs on the node's threads. */
  Call(
      Node node,
      BatchLoader<K, V> loader,
      Purpose purpose,
      long maxWait,
      @Nullable CallerThread caller,
      @Nullable LoadScope scope) {
    this.node = node;
    this.loader = loader;
    this.purpose = purpose;
    this.maxWait = maxWait;
    this.caller = caller;
    this.scope = scope;
    patience = maxWait;
    arrival = node.clock.nanos();
    arrivalMillis = node.clock.millisAt(arrival);
  }

  Call<K, V> refresh(boolean inBackground) {
    return inBackground
        ? new Call<>(node, loader, Purpose.REFRESH, 0, null, null)
        : new Call<>(node, loader, Purpose.REFRESH, 0, caller, scope);
  }

  boolean isBlocking() {
    return caller != null;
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
    return event.isDone() ? event.thenCompose(step) : event.thenComposeAsync(step, thread());
  }

  /** Takes a step for each slice of a list, one slice after the other. */
  <T> CompletableFuture<Void> inSlices(
      List<T> items, int size, Function<List<T>, CompletableFuture<Void>> step) {
    for (int from = 0; from < items.size(); ) {
      int to = (int) Math.min(items.size(), (long) from + size);
      CompletableFuture<Void> slice = step.apply(items.subList(from, to));
      if (to == items.size()) {
        return slice;
      }
      if (!slice.isDone() || slice.isCompletedExceptionally()) {
        List<T> rest = List.copyOf(items).subList(to, items.size());
        return after(slice, ignored -> inSlices(rest, size, step));
      }
      from = to;
    }
    return Futures.done();
  }

  /** Waits for an event for as long as the call's patience lasts, then takes the next step. */
  CompletableFuture<Void> afterWaiting(
      CompletableFuture<?> event,
      LongSupplier stuckSince,
      Function<Verdict, CompletableFuture<Void>> step) {
    if (event.isDone()) {
      return after(CompletableFuture.completedFuture(Verdict.HAPPENED), step);
    }
    long start = node.clock.now();
    CompletableFuture<Verdict> wait = node.waiters.await(event, start + patience, stuckSince);
    if (caller != null) {
      caller.interrupted.thenRun(() -> wait.complete(Verdict.INTERRUPTED));
    }
    return after(
        wait,
        verdict -> {
          patience -= node.clock.now() - start;
          return step.apply(verdict);
        });
  }

  /** Each batch of a bulk read may wait anew, unless an earlier one has already waited in vain. */
  void renewPatience() {
    patience = patience > 0 ? maxWait : 0;
  }
}
