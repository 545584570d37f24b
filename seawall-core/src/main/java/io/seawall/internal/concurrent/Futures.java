package io.seawall.internal.concurrent;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@link CompletableFuture} lacks. */
@SuppressWarnings("CollectionUndefinedEquality") // Futures are compared by identity.
public final class Futures {
  private static final Set<CompletableFuture<?>> WATCHED = ConcurrentHashMap.newKeySet();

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

  public static CompletableFuture<Boolean> allTrue(List<CompletableFuture<Boolean>> futures) {
    return futures.size() == 1
        ? futures.get(0)
        : all(futures).thenApply(ignored -> futures.stream().allMatch(CompletableFuture::join));
  }

  /**
   * Takes the next step once {@code event} has happened: here if it has, else on {@code thread}.
   */
  public static <T, R> CompletableFuture<R> after(
      CompletableFuture<T> event, Executor thread, Function<T, CompletableFuture<R>> step) {
    return event.isDone() ? event.thenCompose(step) : event.thenComposeAsync(step, thread);
  }

  /** Takes a step for each slice of a list, one slice after the other, and joins the results. */
  public static <T, R> CompletableFuture<List<R>> inSlices(
      List<T> items,
      int size,
      Executor thread,
      Function<List<T>, CompletableFuture<List<R>>> step) {
    if (items.size() <= size) {
      return items.isEmpty() ? completedFuture(List.of()) : step.apply(items);
    }
    // Halving keeps the stack and the chain of futures shallow, however many slices there are.
    int half = (int) (((long) items.size() + size - 1) / size / 2) * size;
    return after(
        inSlices(items.subList(0, half), size, thread, step),
        thread,
        first ->
            inSlices(items.subList(half, items.size()), size, thread, step)
                .thenApply(rest -> Stream.concat(first.stream(), rest.stream()).toList()));
  }

  /** Replaces the items that match with the results of a step, which gets them in one list. */
  public static <T> CompletableFuture<List<T>> replaceWhere(
      List<T> items, Predicate<T> test, Function<List<T>, CompletableFuture<List<T>>> step) {
    if (items.size() == 1) {
      return test.test(items.get(0)) ? step.apply(items) : completedFuture(items);
    }
    int[] positions = new int[items.size()];
    List<T> matching = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      if (test.test(items.get(i))) {
        positions[matching.size()] = i;
        matching.add(items.get(i));
      }
    }
    if (matching.isEmpty()) {
      return completedFuture(items);
    }
    if (matching.size() == items.size()) {
      return step.apply(items);
    }
    return step.apply(matching)
        .thenApply(
            results -> {
              List<T> all = new ArrayList<>(items);
              for (int i = 0; i < results.size(); i++) {
                all.set(positions[i], results.get(i));
              }
              return all;
            });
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
    return watched(own);
  }

  /**
   * Returns the same future, which now fails if the heap runs out and it is left incomplete. Its
   * own work may then be unable to complete it.
   */
  public static <T> CompletableFuture<T> watched(CompletableFuture<T> future) {
    if (!future.isDone()) {
      WATCHED.add(future);
      future.whenComplete((result, failure) -> WATCHED.remove(future));
    }
    return future;
  }

  static Collection<CompletableFuture<?>> allWatched() {
    return WATCHED;
  }

  static void giveUp(CompletableFuture<?> future) {
    future.completeExceptionally(HeapExhaustion.lostCall());
    WATCHED.remove(future);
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
    return watched(future).exceptionally(failure -> null).join();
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
