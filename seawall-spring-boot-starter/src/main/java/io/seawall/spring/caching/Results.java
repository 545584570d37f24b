package io.seawall.spring.caching;

import io.seawall.LoadFailedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a cache's future into one for the application. */
final class Results {
  private Results() {}

  static boolean isAtHand(CompletableFuture<?> read) {
    return read.isDone() && !read.isCompletedExceptionally();
  }

  static <T> CompletableFuture<T> map(
      CompletableFuture<Object> read, Function<@Nullable Object, @Nullable T> form) {
    CompletableFuture<Object> unwrapped =
        isAtHand(read)
            ? read
            : read.exceptionallyCompose(
                failure -> CompletableFuture.failedFuture(original(failure)));
    return unwrapped.thenApply(form);
  }

  /** A future can fail with a checked exception, so it needs no wrapper. */
  static Throwable original(Throwable failure) {
    boolean wrapper =
        failure instanceof CompletionException || failure instanceof LoadFailedException;
    return wrapper && failure.getCause() != null ? original(failure.getCause()) : failure;
  }
}
