package io.seawall;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** A write that is under way. It completes once Redis has answered, or is known to be down. */
public final class WriteFuture extends CompletableFuture<Void> {
  private volatile boolean acknowledged;

  private WriteFuture() {}

  /** Follows a write that completes with whether it was acknowledged. Cancelling stops nothing. */
  public static WriteFuture of(CompletionStage<Boolean> write) {
    WriteFuture future = new WriteFuture();
    var unused =
        write.whenComplete(
            (acknowledged, failure) -> {
              if (failure == null) {
                future.acknowledged = acknowledged;
                future.complete(null);
              } else {
                Throwable cause = failure.getCause();
                future.completeExceptionally(
                    failure instanceof CompletionException && cause != null ? cause : failure);
              }
            });
    return future;
  }

  /**
   * What the {@linkplain GuardedCache#invalidate blocking form} would have returned. False until
   * the future has completed.
   */
  public boolean isAcknowledged() {
    return acknowledged;
  }
}
