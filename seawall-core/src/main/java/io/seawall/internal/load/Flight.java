package io.seawall.internal.load;

import io.seawall.internal.entry.CacheKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One attempt on this node to get a key from the source, shared by all callers who want it. */
final class Flight<V> {
  private static final long NOT_YET = Long.MAX_VALUE;

  /**
   * A caller who wants to join, and what it holds. To avoid deadlock, a caller that holds a permit
   * or a connection never joins a load that is waiting for one.
   *
   * @param startNanos when its read began
   */
  record Joiner(
      long startNanos, long now, boolean hasPermit, boolean hasConnection, boolean background) {}

  /**
   * How a flight ended.
   *
   * @param result null if the followers should start over
   * @param asOf the result is known to have been the key's value at this time, in nanoseconds
   */
  record FlightResult<V>(@Nullable Result<V> result, long asOf) {
    /** For a result that is as valid as a local hit, and so is valid for every follower. */
    static final long CURRENT = Long.MAX_VALUE;

    static <V> FlightResult<V> startOver() {
      return new FlightResult<>(null, 0);
    }
  }

  final CacheKey key;
  final long createdAt;
  final CompletableFuture<FlightResult<V>> done = new CompletableFuture<>();
  final CompletableFuture<Void> doneOrInvalidated = new CompletableFuture<>();

  /** Completes if the loader has returned a future that is not complete yet. */
  final CompletableFuture<Void> loaderReturned = new CompletableFuture<>();

  /** Whether it waits for a permit behind every read. */
  final boolean background;

  /** Whether its loader will have to get a connection from the application's pool. */
  volatile boolean needsConnection;

  private volatile long beganNanos = NOT_YET;
  private volatile boolean invalidated;

  Flight(CacheKey key, Joiner leader) {
    this.key = key;
    createdAt = leader.now();
    background = leader.background();
    needsConnection = !leader.hasConnection();
  }

  /** Called before the store or the source is asked anything. */
  void begin(long nanos) {
    beganNanos = nanos;
  }

  long beganNanos() {
    return beganNanos;
  }

  boolean hasBegun() {
    return beganNanos != NOT_YET;
  }

  /** The key was written. A flight that has not begun will see that write, so it stays valid. */
  void invalidate() {
    if (hasBegun()) {
      invalidated = true;
      doneOrInvalidated.complete(null);
    }
  }

  /** It will hear of no more writes, so it is invalid even if it has not begun. */
  void giveUp() {
    invalidated = true;
  }

  boolean isValid() {
    return !invalidated;
  }
}
