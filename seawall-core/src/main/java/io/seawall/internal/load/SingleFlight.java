package io.seawall.internal.load;

import io.seawall.internal.concurrent.HeapWatchdog;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.load.Flight.FlightResult;
import io.seawall.internal.load.Flight.Joiner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Single flight: the callers on a node who miss one key share one load. A key has more than one
 * flight only after a write has invalidated the earlier ones:
 *
 * <pre>
 * reader 1   reads version 1 ................................ returns it, stores nothing
 * writer           commits version 2, invalidates
 * reader 2                              may not join reader 1, and loads version 2
 * </pre>
 */
public final class SingleFlight<V> implements InvalidationListener {
  /** Keeps a key that is written without pause from taking all the permits. */
  static final int MAX_PER_KEY = 4;

  private final ConcurrentHashMap<Long, List<Flight<V>>> byFingerprint = new ConcurrentHashMap<>();

  /**
   * A caller's part in a flight.
   *
   * @param until what the caller waits for; if the flight is not done by then, it starts over
   */
  record Membership<V>(Flight<V> flight, Role role, CompletableFuture<?> until) {
    /** For a caller who loads for itself, in a flight that nobody can join. */
    static <V> Membership<V> unshared(CacheKey key, Joiner joiner) {
      Flight<V> own = new Flight<>(key, joiner);
      return new Membership<>(own, Role.UNSHARED, own.done);
    }
  }

  enum Role {
    LEADER,
    FOLLOWER,
    /** The key has too many flights. The caller waits for one to end, and cannot use its result. */
    QUEUED,
    UNSHARED
  }

  Membership<V> join(CacheKey key, Joiner joiner) {
    while (true) {
      List<Flight<V>> flights = byFingerprint.get(key.fingerprint());
      Membership<V> existing = flights == null ? null : joinExisting(flights, key, joiner);
      if (existing != null) {
        return existing;
      }
      Flight<V> own = new Flight<>(key, joiner);
      if (flights == null
          ? byFingerprint.putIfAbsent(key.fingerprint(), List.of(own)) == null
          : byFingerprint.replace(
              key.fingerprint(),
              flights,
              Stream.concat(flights.stream(), Stream.of(own)).toList())) {
        return new Membership<>(own, Role.LEADER, own.done);
      }
    }
  }

  /** Only the first call for a flight counts. */
  void complete(Flight<V> flight, FlightResult<V> result) {
    byFingerprint.computeIfPresent(
        flight.key.fingerprint(),
        (fingerprint, flights) -> {
          List<Flight<V>> rest = new ArrayList<>(flights);
          rest.remove(flight);
          return rest.isEmpty() ? null : rest;
        });
    flight.done.complete(result);
    flight.doneOrInvalidated.complete(null);
  }

  @Override
  public void onInvalidation(Invalidation invalidation) {
    if (invalidation instanceof Invalidation.Key key) {
      byFingerprint.getOrDefault(key.fingerprint(), List.of()).forEach(Flight::invalidate);
    } else {
      byFingerprint.values().forEach(flights -> flights.forEach(Flight::invalidate));
    }
  }

  /** A flight whose leader was lost would hold up its key for ever. */
  public void watchWith(HeapWatchdog watchdog) {
    watchdog.givesUp(
        () -> byFingerprint.values().stream().flatMap(List::stream).toList(),
        flight -> {
          flight.giveUp();
          complete(flight, FlightResult.startOver());
        });
  }

  /** How many keys have a flight. */
  public int size() {
    return byFingerprint.size();
  }

  /** Null if the caller should lead a new flight. */
  private @Nullable Membership<V> joinExisting(
      List<Flight<V>> flights, CacheKey key, Joiner joiner) {
    if (joiner.hasConnection() && flights.stream().anyMatch(flight -> flight.needsConnection)) {
      return Membership.unshared(key, joiner);
    }
    for (Flight<V> flight : flights) {
      if (flight.key.equals(key) && (flight.hasBegun() || mayQueueWith(flight, joiner))) {
        // A load that began after the read did is valid for it, whatever is written meanwhile.
        if (flight.beganNanos() > joiner.startNanos()) {
          return new Membership<>(flight, Role.FOLLOWER, flight.done);
        }
        if (flight.isValid()) {
          return new Membership<>(flight, Role.FOLLOWER, flight.doneOrInvalidated);
        }
      }
    }
    if (flights.size() < MAX_PER_KEY || joiner.hasPermit()) {
      return null;
    }
    var ends = flights.stream().map(flight -> flight.done).toArray(CompletableFuture<?>[]::new);
    return new Membership<>(
        flights.get(flights.size() - 1), Role.QUEUED, CompletableFuture.anyOf(ends));
  }

  private static boolean mayQueueWith(Flight<?> flight, Joiner joiner) {
    boolean queuesForPermit = flight.needsConnection;
    return !(queuesForPermit && joiner.hasPermit()) && (joiner.background() || !flight.background);
  }
}
