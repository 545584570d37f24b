package io.seawall.internal.concurrent;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link CompletableFuture} lacks. */
public final class Futures {
  private Futures() {}

  public static CompletableFuture<Void> done() {
    return CompletableFuture.completedFuture(null);
  }

  /** Starts work here. What that throws fails the future. */
  public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> work) {
    return CompletableFuture.completedFuture(work).thenCompose(Supplier::get);
  }

  public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]));
  }

  /**
   * Takes the next step once {@code event} has happened: here if it has, else on {@code thread}.
   */
  public static <T, R> CompletableFuture<R> after(
      CompletableFuture<T> event, Executor thread, Function<T, CompletableFuture<R>> step) {
    return event.isDone() ? event.thenCompose(step) : event.thenComposeAsync(step, thread);
  }

  /** Takes a step for each slice of a list, one slice after the other. */
  public static <T> CompletableFuture<Void> inSlices(
      List<T> items, int size, Executor thread, Function<List<T>, CompletableFuture<Void>> step) {
    if (items.size() <= size) {
      return items.isEmpty() ? done() : step.apply(items);
    }
    // Halving keeps the stack and the chain of futures shallow, however many slices there are.
    int half = (int) (((long) items.size() + size - 1) / size / 2) * size;
    return after(
        inSlices(items.subList(0, half), size, thread, step),
        thread,
        ignored -> inSlices(items.subList(half, items.size()), size, thread, step));
  }

  /** A future of the caller's own: cancelling it stops nothing, and its failure is not wrapped. */
  public static <T> CompletableFuture<T> forCaller(CompletableFuture<T> work) {
    CompletableFuture<T> own = new CompletableFuture<>();
    work.whenComplete(
        (result, failure) -> {
          if (failure == null) {
            own.complete(result);
          } else {
            own.completeExceptionally(unwrap(failure));
          }
        });
    return own;
  }

  /** Whether the future ends normally. Never fails itself. */
  public static CompletableFuture<Boolean> succeeds(CompletableFuture<?> future) {
    return future.handle((result, failure) -> failure == null);
  }

  /** The failure as it was thrown, without the wrapper that a chain of futures adds. */
  public static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  /** Blocks until a future ends that is sure to end. Null if it fails. */
  public static <T extends @Nullable Object> @Nullable T resultOrNull(CompletableFuture<T> future) {
    return future.exceptionally(failure -> null).join();
  }

  /** Blocks until the future ends in any way, or the time is up. Tells whether it succeeded. */
  public static boolean await(Future<?> future, long millis) {
    try {
      future.get(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }
}
