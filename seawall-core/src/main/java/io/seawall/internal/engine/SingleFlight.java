package io.seawall.internal.engine;

import io.seawall.internal.engine.Flight.FlightResult;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A cache's flights, by the fingerprints of their keys. A key has more than one only after a write
 * has detached the earlier ones:
 *
 * <pre>
 * reader 1   reads version 1 ................................ returns it, stores nothing
 * writer           commits version 2, invalidates
 * reader 2                              may not join reader 1, and loads version 2
 * </pre>
 */
final class SingleFlight<V> {
  /** Keeps a key that is written without pause from taking all the permits. */
  private static final int MOST_PER_KEY = 4;

  private final ConcurrentHashMap<Long, List<Flight<V>>> byKey = new ConcurrentHashMap<>();

  /**
   * A caller's place on a flight.
   *
   * @param until what the caller waits for; if the flight has not landed by then, it starts over
   */
  record Membership<V>(Flight<V> flight, Role role, CompletableFuture<?> until) {}

  enum Role {
    LEADER,
    FOLLOWER,
    /** There was no room for another flight. The seat's flight is none of the caller's business. */
    QUEUED,
    /** The caller loads for itself, on a flight that nobody else knows of. */
    UNSHARED
  }

  /**
   * A caller, and what it holds. It never waits for a flight that is waiting for the same.
   *
   * @param arrival when its call was made, in nanoseconds
   */
  record Joiner(
      long arrival, long now, boolean hasPermit, boolean hasConnection, boolean background) {
    /** For a value that is already at hand. */
    static Joiner offering(NodeClock clock) {
      return new Joiner(clock.nanos(), clock.now(), true, true, false);
    }
  }

  static <V> Membership<V> solo(CacheKey key, Joiner joiner) {
    Flight<V> own = new Flight<>(key, joiner);
    return new Membership<>(own, Role.UNSHARED, own.landing);
  }

  Membership<V> join(CacheKey key, Joiner joiner) {
    while (true) {
      List<Flight<V>> flights = byKey.get(key.fingerprint());
      Membership<V> seat = flights == null ? null : seatAmong(flights, key, joiner);
      if (seat != null) {
        return seat;
      }
      Flight<V> own = new Flight<>(key, joiner);
      if (flights == null
          ? byKey.putIfAbsent(key.fingerprint(), List.of(own)) == null
          : byKey.replace(key.fingerprint(), flights, with(flights, own))) {
        return new Membership<>(own, Role.LEADER, own.landing);
      }
    }
  }

  /** Only a flight's first landing counts. */
  void complete(Flight<V> flight, FlightResult<V> landing) {
    byKey.computeIfPresent(
        flight.key.fingerprint(),
        (fingerprint, flights) -> {
          List<Flight<V>> rest = new ArrayList<>(flights);
          rest.remove(flight);
          return rest.isEmpty() ? null : rest;
        });
    flight.landing.complete(landing);
    flight.over.complete(null);
  }

  void detach(long fingerprint) {
    byKey.getOrDefault(fingerprint, List.of()).forEach(Flight::detach);
  }

  void detachAll() {
    byKey.values().forEach(flights -> flights.forEach(Flight::detach));
  }

  int size() {
    return byKey.size();
  }

  private @Nullable Membership<V> seatAmong(List<Flight<V>> flights, CacheKey key, Joiner joiner) {
    if (joiner.hasConnection() && flights.stream().anyMatch(flight -> flight.needsConnection)) {
      return solo(key, joiner);
    }
    for (Flight<V> flight : flights) {
      if (flight.key.equals(key) && (flight.hasBegun() || mayQueueWith(flight, joiner))) {
        // A load that began after the caller arrived is good for it, whatever is written meanwhile.
        if (flight.began() > joiner.arrival()) {
          return new Membership<>(flight, Role.FOLLOWER, flight.landing);
        }
        if (!flight.isDetached()) {
          return new Membership<>(flight, Role.FOLLOWER, flight.over);
        }
      }
    }
    if (flights.size() < MOST_PER_KEY || joiner.hasPermit()) {
      return null;
    }
    CompletableFuture<?>[] landings =
        flights.stream().map(flight -> flight.landing).toArray(CompletableFuture<?>[]::new);
    return new Membership<>(
        flights.get(flights.size() - 1), Role.QUEUED, CompletableFuture.anyOf(landings));
  }

  private static boolean mayQueueWith(Flight<?> flight, Joiner joiner) {
    boolean queuesForPermit = flight.needsConnection;
    return !(queuesForPermit && joiner.hasPermit()) && (joiner.background() || !flight.background);
  }

  private static <V> List<Flight<V>> with(List<Flight<V>> flights, Flight<V> flight) {
    List<Flight<V>> more = new ArrayList<>(flights);
    more.add(flight);
    return more;
  }
}
