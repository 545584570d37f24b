package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.Flight.FlightResult;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.engine.SingleFlight.Joiner;
import io.seawall.internal.engine.SingleFlight.Membership;
import io.seawall.internal.engine.SingleFlight.Role;
import io.seawall.internal.engine.Waiters.Verdict;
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
final class LoadCoordinator<K, V> {
  private final CacheComponents<K, V> cache;

  LoadCoordinator(CacheComponents<K, V> cache) {
    this.cache = cache;
  }

  /** Requests that are still open afterwards should start over. */
  CompletableFuture<Void> ask(ReadContext<K, V> call, List<KeyRead<K, V>> batch) {
    Joiner joiner =
        new Joiner(
            call.arrival,
            cache.clock.now(),
            call.heldPermit() != null,
            call.transaction != null,
            call.purpose == Purpose.WARM_UP);
    Map<KeyRead<K, V>, Membership<V>> seats = new LinkedHashMap<>();
    List<KeyLoad<K, V>> led = new ArrayList<>();
    for (KeyRead<K, V> request : batch) {
      request.missed = true;
      if (call.scope != null && call.scope.isLoading(request.cacheKey)) {
        request.result = Rejections.selfReference(cache);
      } else {
        seats.put(request, join(call, request, joiner, led));
      }
    }
    CompletableFuture<Void> own =
        led.isEmpty() ? Futures.done() : new BatchLoad<>(cache, call, led).run();
    return call.after(own, ignored -> awaitLandings(call, seats));
  }

  /** Adds the request to {@code led} if this call has to load it. */
  private Membership<V> join(
      ReadContext<K, V> call, KeyRead<K, V> request, Joiner joiner, List<KeyLoad<K, V>> led) {
    Membership<V> seat =
        request.sourceOnly || request.waitExpired || seesOwnData(call.transaction)
            ? SingleFlight.solo(request.cacheKey, joiner)
            : cache.flights.join(request.cacheKey, joiner);
    KeyLoad<K, V> leg = new KeyLoad<>(cache, request, seat.flight());
    if (seat.role() == Role.FOLLOWER || seat.role() == Role.QUEUED) {
      cache.counters.waits.increment();
    } else if (seat.role() == Role.LEADER && request.found.leased()) {
      leg.watchOtherNode();
    } else if (seat.role() == Role.LEADER) {
      led.add(leg);
    } else if (call.purpose == Purpose.REFRESH) {
      // A value that only its caller may see would refresh nothing.
      request.result = new Failed<>(Rejections.waitingForLoad(cache, Verdict.TIMED_OUT), true);
    } else {
      leg.goSolo();
      led.add(leg);
    }
    return seat.role() == Role.FOLLOWER && call.borrowsThread() && cache.local.isEnabled()
        ? rideToTheEnd(call, seat.flight())
        : seat;
  }

  /**
   * Without its thread a passenger cannot load, so it takes the flight's result whatever is written
   * meanwhile. That is as good as a local hit at the time of its boarding.
   */
  private Membership<V> rideToTheEnd(ReadContext<K, V> call, Flight<V> flight) {
    flight.loaderReturned.thenRunAsync(
        () -> {
          if (!flight.landing.isDone()) {
            call.returnThread();
          }
        },
        call.thread());
    return new Membership<>(flight, Role.FOLLOWER, flight.landing);
  }

  /** A transaction may see rows that it has not committed, or that were replaced long ago. */
  private boolean seesOwnData(@Nullable Transaction transaction) {
    return transaction != null
        && !(transaction.isReadOnly() && SourceReadTime.of(transaction, cache).isCheckable());
  }

  private CompletableFuture<Void> awaitLandings(
      ReadContext<K, V> call, Map<KeyRead<K, V>, Membership<V>> seats) {
    seats.keySet().removeIf(request -> !request.isPending());
    List<CompletableFuture<?>> pending = new ArrayList<>();
    long oldest = Long.MAX_VALUE;
    for (Membership<V> seat : seats.values()) {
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
          seats.forEach((request, seat) -> takeResult(call, request, seat, verdict));
          return Futures.done();
        });
  }

  private void takeResult(
      ReadContext<K, V> call, KeyRead<K, V> request, Membership<V> seat, Verdict verdict) {
    FlightResult<V> landing = seat.flight().landing.getNow(null);
    if (landing != null && call.hasReturnedThread()) {
      request.result =
          Objects.requireNonNullElseGet(
              landing.result(), () -> new Failed<>(Rejections.nothingToShare(cache), true));
    } else if (landing != null && seat.role() != Role.QUEUED) {
      // A result from before the caller arrived may be older than a write that the caller made.
      request.result = landing.asOf() > call.arrival ? landing.result() : null;
    } else if (call.hasReturnedThread() || !seat.until().isDone()) {
      // Transactions are as few as the pool's connections, so each may as well use its own.
      request.waitExpired = call.transaction != null && verdict != Verdict.CLOSED;
      request.result =
          request.waitExpired
              ? null
              : new Failed<>(Rejections.waitingForLoad(cache, verdict), true);
    }
  }
}
