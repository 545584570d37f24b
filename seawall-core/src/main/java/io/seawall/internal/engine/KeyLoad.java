package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.EntryCodec.Cacheability;
import io.seawall.internal.engine.EntryCodec.Packed;
import io.seawall.internal.engine.Flight.FlightResult;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.engine.KeyRead.Result;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.redis.Lease;
import io.seawall.internal.store.redis.Lease.LeaseOutcome;
import io.seawall.internal.store.redis.LeaseResult;
import io.seawall.internal.store.redis.RedisStore;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One key's part in a {@link BatchLoad}: its lease, the storing of its value, and its flight's
 * landing.
 */
final class KeyLoad<K, V> {
  final KeyRead<K, V> request;
  private final CacheComponents<K, V> cache;
  private final Flight<V> flight;

  /** Whoever ends the lease takes it from here, so it ends once. */
  private final AtomicReference<@Nullable Lease> lease = new AtomicReference<>();

  private volatile boolean solo;
  private long readAt;
  private long lagWindowEnd;

  KeyLoad(CacheComponents<K, V> cache, KeyRead<K, V> request, Flight<V> flight) {
    this.cache = cache;
    this.request = request;
    this.flight = flight;
  }

  /** Waits for another node's load on behalf of all callers here. It needs no caller's thread. */
  void watchOtherNode() {
    cache.counters.leaseWaits.increment();
    flight.needsConnection = false;
    flight.begin(cache.clock.nanos());
    flight.over.thenRun(this::startOver);
    Objects.requireNonNull(cache.remote).watch(flight.key, request.found.revision(), flight.over);
  }

  /** From here on the result is for the leader alone, and is stored nowhere. */
  void goSolo() {
    solo = true;
    startOver();
  }

  /**
   * Asks for the lease, if Redis is there. Completes with whether this node should load the key.
   *
   * @param snapshot what the loader will see, if that is not the source as it is now
   */
  CompletableFuture<Boolean> claim(@Nullable SourceReadTime snapshot) {
    flight.begin(cache.clock.nanos());
    readAt = snapshot != null ? snapshot.takenAt() : cache.clock.now();
    lagWindowEnd = cache.lagWindowEnd(flight.key);
    if (solo) {
      return CompletableFuture.completedFuture(true);
    }
    if (cache.local.hit(request.identity) != null) {
      // Another flight landed between this caller's miss and its boarding.
      startOver();
      return CompletableFuture.completedFuture(false);
    }
    RedisStore remote = request.found.reached() ? cache.remoteFor(flight.key) : null;
    CompletableFuture<LeaseResult> claim =
        remote == null
            ? CompletableFuture.completedFuture(LeaseResult.UNANSWERED)
            : remote.claim(flight.key, request.found.revision());
    return claim.thenApply(answer -> shouldLoad(answer, snapshot));
  }

  /**
   * Stores the loader's result, if it is {@code storable}, and lands the flight. The leader's
   * request has its result before this returns; the future is for the rest.
   */
  CompletableFuture<Void> complete(
      @Nullable V value, boolean stale, boolean storable, Executor thread) {
    Lifetime lifetime = cache.settings.expiry().begin(request.key, value, cache.clock.now());
    Packed<V> packed =
        cache.packer.pack(
            flight.key,
            value,
            cache.settings.sourceLag() == 0
                ? lifetime
                : lifetime.cappedByLagWindow(readAt, lagWindowEnd));
    cache.largeValues.note(request.identity, packed.size());
    Result<V> answer = new Answered<>(packed.entry(), Origin.SOURCE, stale);
    request.result = answer;
    if (solo) {
      request.storeAfterCommit =
          storable && !request.sourceOnly && packed.reaches(Cacheability.LOCAL_TIER);
      return Futures.done();
    }
    long endedAt = cache.clock.nanos();
    return Futures.after(
        endLease(packed, storable),
        thread,
        ending -> {
          if (ending != LeaseOutcome.BROKEN
              && storable
              && packed.reaches(Cacheability.LOCAL_TIER)) {
            cache.local.store(flight.key, request.identity, packed.entry(), this::isAttached);
          }
          Result<V> shared = packed.reaches(Cacheability.FOLLOWERS) ? answer : null;
          cache.flights.complete(flight, new FlightResult<>(shared, knownGoodAt(ending, endedAt)));
          return Futures.done();
        });
  }

  /** A failure that would meet the passengers too. */
  void fail(Failed<V> failure) {
    request.result = failure;
    releaseThenLand(new FlightResult<>(failure, FlightResult.CURRENT));
  }

  /** A result that concerns the leader alone. One of the passengers will lead the next flight. */
  void endAlone(Result<V> result) {
    request.result = result;
    startOver();
  }

  void notePromise() {
    flight.loaderReturned.complete(null);
  }

  void renewLease() {
    Lease held = lease.get();
    if (held != null) {
      held.renew();
    }
  }

  /** The load has timed out. Whatever it brings is stored nowhere. */
  void abandon() {
    flight.detach();
    startOver();
  }

  /** Does nothing to a flight that has landed. */
  void startOver() {
    releaseThenLand(FlightResult.startOver());
  }

  private boolean shouldLoad(LeaseResult claim, @Nullable SourceReadTime snapshot) {
    lease.set(claim.lease());
    lagWindowEnd = Math.max(lagWindowEnd, claim.lagWindowEnd());
    switch (claim.verdict()) {
      case CHANGED -> startOver();
      case HELD -> watchOtherNode();
      case GRANTED, CROWDED, UNANSWERED -> {
        if (snapshot != null) {
          check(snapshot, claim);
        }
        return true;
      }
    }
    return false;
  }

  private void check(SourceReadTime snapshot, LeaseResult claim) {
    if (!snapshot.isCheckable() || snapshot.predatesWrite(lagWindowEnd)) {
      goSolo();
    } else if (cache.remote != null && claim.verdict() == LeaseResult.Verdict.UNANSWERED) {
      // Another node may have written the key since, and only Redis would know.
      lagWindowEnd = Math.max(lagWindowEnd, snapshot.takenAt() + cache.settings.sourceLag());
    }
  }

  private CompletableFuture<LeaseOutcome> endLease(Packed<V> packed, boolean storable) {
    Lease held = lease.getAndSet(null);
    if (held == null) {
      return CompletableFuture.completedFuture(LeaseOutcome.UNKNOWN);
    }
    return !storable || !packed.reaches(Cacheability.EVERYWHERE)
        ? held.releaseAsUnstorable()
        : held.fill(packed.bytes(), packed.entry().lifetime());
  }

  /** The latest time at which the key is known not to have been written since the load began. */
  private long knownGoodAt(LeaseOutcome ending, long leaseEndedAt) {
    if (ending == LeaseOutcome.BROKEN || !isAttached()) {
      return flight.began();
    }
    // The change log may be a moment behind. A cache with a local tier accepts that anyway.
    if (cache.local.isEnabled() || cache.remote == null) {
      return FlightResult.CURRENT;
    }
    return ending == LeaseOutcome.UNBROKEN ? leaseEndedAt : flight.began();
  }

  private boolean isAttached() {
    return !flight.isDetached();
  }

  /**
   * The release is not awaited. It is sent first, so Redis sees it before any next claim from here.
   */
  private void releaseThenLand(FlightResult<V> landing) {
    Lease held = lease.getAndSet(null);
    if (held != null) {
      held.release();
    }
    cache.flights.complete(flight, landing);
  }
}
