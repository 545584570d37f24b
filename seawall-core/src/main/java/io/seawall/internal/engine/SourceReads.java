package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.engine.Call.Purpose;
import io.seawall.internal.engine.Flight.Landing;
import io.seawall.internal.engine.Flights.Rider;
import io.seawall.internal.engine.Flights.Role;
import io.seawall.internal.engine.Flights.Seat;
import io.seawall.internal.engine.Request.Failed;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.model.Futures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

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
    Rider rider =
        new Rider(
            call.arrival,
            cache.clock.now(),
            call.heldPermit() != null,
            call.transaction != null,
            call.purpose == Purpose.WARM_UP);
    Map<Request<K, V>, Seat<V>> seats = new LinkedHashMap<>();
    List<Leg<K, V>> led = new ArrayList<>();
    for (Request<K, V> request : batch) {
      request.missed = true;
      if (call.scope != null && call.scope.isLoading(request.cacheKey)) {
        request.result = Refusals.selfReference(cache);
      } else {
        seats.put(request, board(call, request, rider, led));
      }
    }
    CompletableFuture<Void> own =
        led.isEmpty() ? Futures.done() : new Load<>(cache, call, led).run();
    return call.after(own, ignored -> awaitLandings(call, seats));
  }

  /** Adds the request to {@code led} if this call has to load it. */
  private Seat<V> board(Call<K, V> call, Request<K, V> request, Rider rider, List<Leg<K, V>> led) {
    Seat<V> seat =
        request.sourceOnly || request.impatient || seesOwnData(call.transaction)
            ? Flights.solo(request.cacheKey, rider)
            : cache.flights.board(request.cacheKey, rider);
    Leg<K, V> leg = new Leg<>(cache, request, seat.flight());
    if (seat.role() == Role.PASSENGER || seat.role() == Role.STANDBY) {
      cache.counters.waits.increment();
    } else if (seat.role() == Role.LEADER && request.found.leased()) {
      leg.watchOtherNode();
    } else if (seat.role() == Role.LEADER) {
      led.add(leg);
    } else if (call.purpose == Purpose.REFRESH) {
      // A value that only its caller may see would refresh nothing.
      request.result = new Failed<>(Refusals.waitingForLoad(cache, Verdict.TIMED_OUT), true);
    } else {
      leg.goSolo();
      led.add(leg);
    }
    return seat.role() == Role.PASSENGER && call.borrowsThread() && cache.local.isEnabled()
        ? rideToTheEnd(call, seat.flight())
        : seat;
  }

  /**
   * Without its thread a passenger cannot load, so it takes the flight's result whatever is written
   * meanwhile. That is as good as a local hit at the time of its boarding.
   */
  private Seat<V> rideToTheEnd(Call<K, V> call, Flight<V> flight) {
    flight.promised.thenRunAsync(
        () -> {
          if (!flight.landing.isDone()) {
            call.returnThread();
          }
        },
        call.thread());
    return new Seat<>(flight, Role.PASSENGER, flight.landing);
  }

  /** A transaction may see rows that it has not committed, or that were replaced long ago. */
  private boolean seesOwnData(@Nullable Transaction transaction) {
    return transaction != null
        && !(transaction.isReadOnly() && Snapshot.of(transaction, cache).isCheckable());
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
    if (landing != null && call.hasReturnedThread()) {
      request.result =
          Objects.requireNonNullElseGet(
              landing.result(), () -> new Failed<>(Refusals.nothingToShare(cache), true));
    } else if (landing != null && seat.role() != Role.STANDBY) {
      // A result from before the caller arrived may be older than a write that the caller made.
      request.result = landing.asOf() > call.arrival ? landing.result() : null;
    } else if (call.hasReturnedThread() || !seat.until().isDone()) {
      // Transactions are as few as the pool's connections, so each may as well use its own.
      request.impatient = call.transaction != null && verdict != Verdict.CLOSED;
      request.result =
          request.impatient ? null : new Failed<>(Refusals.waitingForLoad(cache, verdict), true);
    }
  }
}
