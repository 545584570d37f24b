package io.seawall.spring.support;

import io.seawall.LoadFailedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a cache's future into one for the application. */
public final class FutureResults {
  private FutureResults() {}

  public static boolean hasSucceeded(CompletableFuture<?> read) {
    return read.isDone() && !read.isCompletedExceptionally();
  }

  public static <T> CompletableFuture<T> map(
      CompletableFuture<Object> read, Function<@Nullable Object, @Nullable T> form) {
    CompletableFuture<Object> unwrapped =
        hasSucceeded(read)
            ? read
            : read.exceptionallyCompose(
                failure -> CompletableFuture.failedFuture(original(failure)));
    return unwrapped.thenApply(form);
  }

  /** A future can fail with a checked exception, so it needs no wrapper. */
  public static Throwable original(Throwable failure) {
    boolean wrapper =
        failure instanceof CompletionException || failure instanceof LoadFailedException;
    return wrapper && failure.getCause() != null ? original(failure.getCause()) : failure;
  }
}
