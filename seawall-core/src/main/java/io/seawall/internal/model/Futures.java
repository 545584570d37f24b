package io.seawall.internal.model;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** What {@link CompletableFuture} lacks. */
public final class Futures {
  private Futures() {}

  public static CompletableFuture<Void> done() {
    return CompletableFuture.completedFuture(null);
  }

  public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]));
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
