package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.SingleFlight.Membership;
import io.seawall.internal.engine.SingleFlight.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Stores values that were read without a lease. Each is a fill like any other, so unlike a put it
 * gives way to a newer value, a write or a load.
 */
final class ConditionalFill<K, V> {
  private final CacheComponents<K, V> cache;
  private final SourceReadTime snapshot;
  private final Executor thread;
  private final List<CompletableFuture<Void>> fills = new ArrayList<>();

  ConditionalFill(CacheComponents<K, V> cache, SourceReadTime snapshot, Executor thread) {
    this.cache = cache;
    this.snapshot = snapshot;
    this.thread = thread;
  }

  /** The request must have been to Redis, and have found nothing usable. */
  void add(KeyRead<K, V> request, @Nullable V value) {
    Membership<V> seat =
        cache.flights.join(request.cacheKey, SingleFlight.Joiner.offering(cache.clock));
    if (seat.role() != Role.LEADER) {
      return;
    }
    KeyLoad<K, V> leg = new KeyLoad<>(cache, request, seat.flight());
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
