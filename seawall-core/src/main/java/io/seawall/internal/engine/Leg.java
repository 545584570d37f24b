package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.engine.Flight.Landing;
import io.seawall.internal.engine.Packer.Packed;
import io.seawall.internal.engine.Packer.Reach;
import io.seawall.internal.engine.Request.Answered;
import io.seawall.internal.engine.Request.Failed;
import io.seawall.internal.engine.Request.Result;
import io.seawall.internal.model.Futures;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.remote.Claim;
import io.seawall.internal.remote.Lease;
import io.seawall.internal.remote.Lease.Ending;
import io.seawall.internal.remote.RedisTier;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One key's part in a {@link Load}: its lease, the storing of its value, and its flight's landing.
 */
final class Leg<K, V> {
  final Request<K, V> request;
  private final Layers<K, V> cache;
  private final Flight<V> flight;

  /** Whoever ends the lease takes it from here, so it ends once. */
  private final AtomicReference<@Nullable Lease> lease = new AtomicReference<>();

  private volatile boolean solo;
  private long readAt;
  private long settlesAt;

  Leg(Layers<K, V> cache, Request<K, V> request, Flight<V> flight) {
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
  CompletableFuture<Boolean> claim(@Nullable Snapshot snapshot) {
    flight.begin(cache.clock.nanos());
    readAt = snapshot != null ? snapshot.takenAt() : cache.clock.now();
    settlesAt = cache.settlesAt(flight.key);
    if (solo) {
      return CompletableFuture.completedFuture(true);
    }
    if (cache.local.hit(request.identity) != null) {
      // Another flight landed between this caller's miss and its boarding.
      startOver();
      return CompletableFuture.completedFuture(false);
    }
    RedisTier remote = request.found.reached() ? cache.remoteFor(flight.key) : null;
    CompletableFuture<Claim> claim =
        remote == null
            ? CompletableFuture.completedFuture(Claim.UNANSWERED)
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
            cache.settings.sourceLag() == 0 ? lifetime : lifetime.unsettled(readAt, settlesAt));
    cache.largeValues.note(request.identity, packed.size());
    Result<V> answer = new Answered<>(packed.entry(), Origin.SOURCE, stale);
    request.result = answer;
    if (solo) {
      request.storeAfterCommit =
          storable && !request.sourceOnly && packed.reaches(Reach.LOCAL_TIER);
      return Futures.done();
    }
    long endedAt = cache.clock.nanos();
    return Futures.after(
        endLease(packed, storable),
        thread,
        ending -> {
          if (ending != Ending.BROKEN && storable && packed.reaches(Reach.LOCAL_TIER)) {
            cache.local.store(flight.key, request.identity, packed.entry(), this::isAttached);
          }
          Result<V> shared = packed.reaches(Reach.PASSENGERS) ? answer : null;
          cache.flights.land(flight, new Landing<>(shared, knownGoodAt(ending, endedAt)));
          return Futures.done();
        });
  }

  /** A failure that would meet the passengers too. */
  void fail(Failed<V> failure) {
    request.result = failure;
    releaseThenLand(new Landing<>(failure, Landing.CURRENT));
  }

  /** A result that concerns the leader alone. One of the passengers will lead the next flight. */
  void endAlone(Result<V> result) {
    request.result = result;
    startOver();
  }

  void notePromise() {
    flight.promised.complete(null);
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
    releaseThenLand(Landing.startOver());
  }

  private boolean shouldLoad(Claim claim, @Nullable Snapshot snapshot) {
    lease.set(claim.lease());
    settlesAt = Math.max(settlesAt, claim.settlesAt());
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

  private void check(Snapshot snapshot, Claim claim) {
    if (!snapshot.isCheckable() || snapshot.predatesWrite(settlesAt)) {
      goSolo();
    } else if (cache.remote != null && claim.verdict() == Claim.Verdict.UNANSWERED) {
      // Another node may have written the key since, and only Redis would know.
      settlesAt = Math.max(settlesAt, snapshot.takenAt() + cache.settings.sourceLag());
    }
  }

  private CompletableFuture<Ending> endLease(Packed<V> packed, boolean storable) {
    Lease held = lease.getAndSet(null);
    if (held == null) {
      return CompletableFuture.completedFuture(Ending.UNKNOWN);
    }
    return !storable || !packed.reaches(Reach.EVERYWHERE)
        ? held.releaseAsUnstorable()
        : held.fill(packed.bytes(), packed.entry().lifetime());
  }

  /** The latest time at which the key is known not to have been written since the load began. */
  private long knownGoodAt(Ending ending, long leaseEndedAt) {
    if (ending == Ending.BROKEN || !isAttached()) {
      return flight.began();
    }
    // The change log may be a moment behind. A cache with a local tier accepts that anyway.
    if (cache.local.isEnabled() || cache.remote == null) {
      return Landing.CURRENT;
    }
    return ending == Ending.UNBROKEN ? leaseEndedAt : flight.began();
  }

  private boolean isAttached() {
    return !flight.isDetached();
  }

  /**
   * The release is not awaited. It is sent first, so Redis sees it before any next claim from here.
   */
  private void releaseThenLand(Landing<V> landing) {
    Lease held = lease.getAndSet(null);
    if (held != null) {
      held.release();
    }
    cache.flights.land(flight, landing);
  }
}
