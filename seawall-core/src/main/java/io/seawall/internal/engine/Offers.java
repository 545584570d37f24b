package io.seawall.internal.engine;

import io.seawall.internal.engine.Flights.Role;
import io.seawall.internal.engine.Flights.Seat;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Stores values that were read without a lease. Each is a fill like any other, so unlike a put it
 * gives way to a newer value, a write or a load.
 */
final class Offers<K, V> {
  private final Layers<K, V> cache;
  private final Snapshot snapshot;
  private final Executor thread;
  private final List<CompletableFuture<Void>> fills = new ArrayList<>();

  Offers(Layers<K, V> cache, Snapshot snapshot, Executor thread) {
    this.cache = cache;
    this.snapshot = snapshot;
    this.thread = thread;
  }

  /** The request must have been to Redis, and have found nothing usable. */
  void add(Request<K, V> request, @Nullable V value) {
    Seat<V> seat = cache.flights.board(request.cacheKey, Flights.Rider.offering(cache.clock));
    if (seat.role() != Role.LEADER) {
      return;
    }
    Leg<K, V> leg = new Leg<>(cache, request, seat.flight());
    fills.add(
        leg.claim(snapshot)
            .thenComposeAsync(
                wanted -> wanted ? leg.complete(value, false, true, thread) : Futures.done(),
                thread)
            .exceptionally(
                failure -> {
                  leg.startOver();
                  return null;
                }));
  }

  CompletableFuture<Void> all() {
    return Futures.all(fills);
  }
}
