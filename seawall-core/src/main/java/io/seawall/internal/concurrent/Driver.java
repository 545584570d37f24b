package io.seawall.internal.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Chooses the thread for each step of a call. A call is one chain of futures, and only its driver
 * makes it blocking or asynchronous.
 */
public interface Driver extends Executor {

  /** Takes a step on the call's own thread, once the event has happened. */
  default <T, R> CompletableFuture<R> after(
      CompletableFuture<T> event, Function<T, CompletableFuture<R>> step) {
    return Futures.after(event, this, step);
  }

  /**
   * Like {@link #after}, for a step that may be short and run no code of the user's. The driver is
   * free to leave such a step to the thread that completes the event.
   */
  default <T, R> CompletableFuture<R> afterShort(
      CompletableFuture<T> event, Predicate<T> isShort, Function<T, CompletableFuture<R>> step) {
    return after(event, step);
  }

  /** Runs a loader, which may block. */
  default void runLoader(Runnable loader) {
    loader.run();
  }

  /** Whether the caller's thread stays in the call until it ends. */
  default boolean isBlocking() {
    return false;
  }

  /** Runs the action if the caller's thread is interrupted while it waits. */
  default void onInterrupt(Runnable action) {}
}
