package io.seawall.internal.engine;

import io.seawall.internal.engine.Flight.Landing;
import io.seawall.internal.engine.Flights.Role;
import io.seawall.internal.engine.Flights.Seat;
import io.seawall.internal.engine.Request.Failed;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The read path's way to the source. Each request boards a flight. The call loads the flights that
 * it leads before it waits for any other, so two bulk reads cannot wait for each other.
 */
final class SourceReads<K, V> {
  private final Layers<K, V> cache;

  SourceReads(Layers<K, V> cache) {
    this.cache = cache;
  }

  /** Requests that are still open afterwards should start over. */
  CompletableFuture<Void> ask(Call<K, V> call, List<Request<K, V>> batch) {
    boolean hasPermit = call.scope != null && call.scope.holdsPermitOf(cache.guard);
    Map<Request<K, V>, Seat<V>> seats = new LinkedHashMap<>();
    List<Leg<K, V>> led = new ArrayList<>();
    for (Request<K, V> request : batch) {
      request.missed = true;
      if (call.scope != null && call.scope.isLoading(request.cacheKey)) {
        request.result = Refusals.selfReference(cache);
        continue;
      }
      Seat<V> seat =
          cache.flights.board(request.cacheKey, call.arrival, hasPermit, cache.clock.now());
      seats.put(request, seat);
      if (seat.role() != Role.LEADER) {
        cache.counters.waits.increment();
      } else if (request.found.leased()) {
        new Leg<>(cache, request, seat.flight()).watchOtherNode();
      } else {
        led.add(new Leg<>(cache, request, seat.flight()));
      }
    }
    CompletableFuture<Void> own =
        led.isEmpty() ? Futures.done() : new Load<>(cache, call, led, hasPermit).run();
    return call.after(own, ignored -> awaitLandings(call, seats));
  }

  private CompletableFuture<Void> awaitLandings(
      Call<K, V> call, Map<Request<K, V>, Seat<V>> seats) {
    seats.keySet().removeIf(request -> !request.isOpen());
    List<CompletableFuture<?>> pending = new ArrayList<>();
    long oldest = Long.MAX_VALUE;
    for (Seat<V> seat : seats.values()) {
      if (!seat.until().isDone()) {
        pending.add(seat.until());
        oldest = Math.min(oldest, seat.flight().createdAt);
      }
    }
    long stuckSince = oldest;
    return call.afterWaiting(
        pending.size() == 1 ? pending.get(0) : Futures.all(pending),
        () -> stuckSince,
        verdict -> {
          seats.forEach((request, seat) -> alight(call, request, seat, verdict));
          return Futures.done();
        });
  }

  private void alight(Call<K, V> call, Request<K, V> request, Seat<V> seat, Verdict verdict) {
    Landing<V> landing = seat.flight().landing.getNow(null);
    if (landing != null && seat.role() != Role.STANDBY) {
      // A result from before the caller arrived may be older than a write that the caller made.
      request.result = landing.asOf() > call.arrival ? landing.result() : null;
    } else if (!seat.until().isDone()) {
      request.result = new Failed<>(Refusals.waitingForLoad(cache, verdict), true);
    }
  }
}
