package io.seawall.internal.engine;

import io.seawall.internal.engine.KeyRead.Result;
import io.seawall.internal.entry.CacheKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One attempt on this node to get a key from the source, shared by all who want it. */
final class Flight<V> {
  /**
   * How a flight ended.
   *
   * @param result null if its passengers should start over
   * @param asOf the result is known to have been the key's value at this time, in nanoseconds
   */
  record FlightResult<V>(@Nullable Result<V> result, long asOf) {
    /** For a result that is as good as a local hit, and so good for every passenger. */
    static final long CURRENT = Long.MAX_VALUE;

    static <V> FlightResult<V> startOver() {
      return new FlightResult<>(null, 0);
    }
  }

  private static final long NOT_YET = Long.MAX_VALUE;

  final CacheKey key;
  final long createdAt;
  final CompletableFuture<FlightResult<V>> landing = new CompletableFuture<>();

  /** Completes at the landing, or before it when the flight is detached. */
  final CompletableFuture<Void> over = new CompletableFuture<>();

  /** Completes if the loader has returned, and its result is still to come. */
  final CompletableFuture<Void> loaderReturned = new CompletableFuture<>();

  /** Whether it waits for a permit behind every read. */
  final boolean background;

  /** Whether its loader will have to get a connection from the application's pool. */
  volatile boolean needsConnection;

  private volatile long began = NOT_YET;
  private volatile boolean detached;

  Flight(CacheKey key, SingleFlight.Joiner leader) {
    this.key = key;
    createdAt = leader.now();
    background = leader.background();
    needsConnection = !leader.hasConnection();
  }

  /** Called before Redis or the source is asked anything. */
  void begin(long nanos) {
    began = nanos;
  }

  long began() {
    return began;
  }

  boolean hasBegun() {
    return began != NOT_YET;
  }

  /** The key was written. A flight that has not begun will see that write, and is left alone. */
  void detach() {
    if (hasBegun()) {
      detached = true;
      over.complete(null);
    }
  }

  boolean isDetached() {
    return detached;
  }
}
