package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.Origin;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.EncodedEntry.Cacheability;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.load.Flight.FlightResult;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.load.Result.FollowUp;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.EarlyLease;
import io.seawall.internal.store.EntryCodec;
import io.seawall.internal.store.Lease;
import io.seawall.internal.store.Lease.LeaseOutcome;
import io.seawall.internal.store.LeaseResult;
import io.seawall.internal.store.NoStore;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The leader's work for one key: take the lease, store the loaded value, complete the flight. */
public final class KeyLoad<K, V> {

  /** What the loads of one cache share. */
  public record Parts<K, V>(
      Expiry<K, V> expiry,
      EntryCodec<V> codec,
      LocalTier<V> local,
      Coherence<V> coherence,
      CacheDependencies<K, V> dependencies,
      SingleFlight<V> flights,
      UnannouncedWrites<V> unannounced,
      CacheListener listener,
      NodeClock clock) {}

  final KeyRead<K, V> read;
  final Flight<V> flight;
  private final Parts<K, V> cache;
  private final Coherence<V> coherence;
  private final NodeClock clock;

  /** Whoever ends the lease takes it from here, so it ends once. */
  private final AtomicReference<@Nullable Lease> lease = new AtomicReference<>();

  private volatile boolean unshared;
  private boolean lasting;
  private boolean claimedEarly;
  private boolean uncheckedSnapshot;
  private long readAt;
  private long lagWindowEnd;

  KeyLoad(KeyRead<K, V> read, Flight<V> flight, Parts<K, V> cache) {
    this.read = read;
    this.flight = flight;
    this.cache = cache;
    coherence = cache.coherence();
    clock = cache.clock();
  }

  /**
   * Asks for the lease. Completes with whether this node should load the key.
   *
   * @param snapshot what the loader will see, if that is not the source as it is now
   */
  CompletableFuture<Boolean> claim(@Nullable SourceReadTime snapshot) {
    flight.begin(clock.nanos());
    readAt = snapshot != null ? snapshot.at() : clock.now();
    lagWindowEnd = coherence.lagWindowEnd(coherence.lastOwnWrite(flight.key));
    if (unshared) {
      return completedFuture(true);
    }
    if (cache.local().hit(read.key().identity()) != null) {
      // Another flight stored the value after this caller's miss, and before it joined.
      read.stored().giveBackLease();
      startOver();
      return completedFuture(false);
    }
    EarlyLease early = read.stored().lease();
    // A write that came before the flight began has broken that lease, and not the flight.
    LeaseResult granted =
        early != null && read.version() == coherence.versionOf(flight.key) ? early.take() : null;
    if (granted != null) {
      claimedEarly = true;
      return completedFuture(shouldLoad(granted, snapshot));
    }
    read.stored().giveBackLease();
    SharedStore store =
        read.stored().reached() ? coherence.storeForRead(flight.key) : NoStore.INSTANCE;
    return store
        .claim(flight.key, read.stored().revision())
        .thenApply(answer -> shouldLoad(answer, snapshot));
  }

  /** Waits for another node's load on behalf of all callers here. It needs no caller's thread. */
  void waitForOtherNode() {
    cache.listener().on(Event.LEASE_WAIT);
    flight.needsConnection = false;
    flight.begin(clock.nanos());
    flight.doneOrInvalidated.thenRun(this::startOver);
    coherence.store().watchLease(flight.key, read.stored().revision(), flight.doneOrInvalidated);
  }

  /** Stores the value in both tiers, if it may be, and gives it to the followers. */
  CompletableFuture<Result<V>> fill(Loaded<V> loaded, Executor thread) {
    CacheDependencies<K, V> dependencies = cache.dependencies();
    if (!loaded.tags().isEmpty()) {
      dependencies.onLoaderTags();
    }
    V value = loaded.value();
    EncodedEntry<V> encoded =
        dependencies.attach(
            read.key(),
            value,
            cache.codec().encode(read.key(), value, lifetimeOf(value)),
            loaded.tags(),
            loaded.reads());
    if (unshared) {
      boolean later =
          loaded.storable() && encoded.allows(Cacheability.LOCAL_TIER) && !read.isSourceOnly();
      return completedFuture(
          new Found<>(
              encoded.entry(),
              Origin.SOURCE,
              loaded.stale(),
              later ? FollowUp.STORE_AFTER_COMMIT : FollowUp.NONE));
    }
    long endedAt = clock.nanos();
    var checked =
        lasting
            ? dependencies.beforePut(encoded, NodeClock.FOREVER_NANOS, List.of(), true)
            : dependencies.afterLoad(encoded, readAt);
    return Futures.after(
        checked,
        thread,
        valid -> {
          if (valid == null) {
            flight.invalidate();
          }
          return store(
              valid == null ? encoded : valid,
              loaded.stale(),
              loaded.storable() && valid != null,
              endedAt,
              thread);
        });
  }

  private CompletableFuture<Result<V>> store(
      EncodedEntry<V> encoded, boolean stale, boolean storable, long endedAt, Executor thread) {
    Found<V> found = new Found<>(encoded.entry(), Origin.SOURCE, stale);
    boolean keep = storable && encoded.allows(Cacheability.LOCAL_TIER);
    Entry<V> entry =
        keep && mayCompare()
            ? cache.unannounced().onLoad(read, encoded, lagWindowEnd, flight)
            : encoded.entry();
    Function<LeaseOutcome, CompletableFuture<Result<V>>> finish =
        outcome -> {
          Result<V> shared = encoded.allows(Cacheability.FOLLOWERS) ? found : null;
          cache.flights().complete(flight, new FlightResult<>(shared, validAsOf(outcome, endedAt)));
          return completedFuture(found);
        };
    CompletableFuture<LeaseOutcome> ended = endLease(encoded, storable);
    if (claimedEarly && keep) {
      keepWithoutWaiting(entry, ended).thenCompose(finish);
      return completedFuture(found);
    }
    return Futures.after(
        ended,
        thread,
        outcome -> {
          if (keep && outcome != LeaseOutcome.BROKEN) {
            cache.local().store(read.key(), entry, flight::isValid);
          }
          return finish.apply(outcome);
        });
  }

  /**
   * While a cache is mostly missing, its caller does not wait for the fill. If another node has
   * broken the lease, the local entry lives until Redis says so, which is no later than the change
   * log would.
   */
  private CompletableFuture<LeaseOutcome> keepWithoutWaiting(
      Entry<V> entry, CompletableFuture<LeaseOutcome> ended) {
    cache.local().store(read.key(), entry, flight::isValid);
    return ended.thenApply(
        outcome -> {
          // A write that this node knows of has removed the entry, and may have put its own.
          if (outcome == LeaseOutcome.BROKEN && flight.isValid()) {
            cache.local().invalidate(new Invalidation.Key(flight.key.fingerprint()));
          }
          return outcome;
        });
  }

  /** Gives the followers a failure that their own loads would have too. */
  void fail(Failed<V> failure) {
    releaseAndComplete(new FlightResult<>(failure, FlightResult.CURRENT));
  }

  /** Lets one of the followers lead the next flight. Does nothing to a flight that is done. */
  void startOver() {
    releaseAndComplete(FlightResult.startOver());
  }

  /** From now on the result is for the leader alone, and is stored nowhere. */
  void stopSharing() {
    unshared = true;
    startOver();
  }

  /** No loader can bring the value back, so it gets its whole ttl. */
  void makeLasting() {
    lasting = true;
  }

  /** The load has timed out. If it still returns a value, that is stored nowhere. */
  void abandon() {
    flight.invalidate();
    startOver();
  }

  void renewLease() {
    Lease held = lease.get();
    if (held != null && !flight.done.isDone()) {
      held.renew();
    }
  }

  /** Whether the key's last write is known. If a store holds the key, only a lease tells it. */
  private boolean mayCompare() {
    return !lasting
        && (lease.get() != null || !coherence.store().isShared() || flight.key.isLocal());
  }

  private Lifetime lifetimeOf(@Nullable V value) {
    if (lasting) {
      return cache.expiry().beginLasting(read.key().key(), value, clock.now());
    }
    Lifetime lifetime = cache.expiry().begin(read.key().key(), value, clock.now());
    boolean mayBeOld =
        coherence.sourceLag() > 0 && (!coherence.readsPrimary() || uncheckedSnapshot);
    return mayBeOld ? lifetime.cappedByLagWindow(readAt, lagWindowEnd) : lifetime;
  }

  private boolean shouldLoad(LeaseResult answer, @Nullable SourceReadTime snapshot) {
    lease.set(answer.lease());
    lagWindowEnd = Math.max(lagWindowEnd, answer.lagWindowEnd());
    switch (answer.status()) {
      case CHANGED -> startOver();
      case HELD -> waitForOtherNode();
      case GRANTED, CONTENDED, UNANSWERED -> {
        if (snapshot != null) {
          checkSnapshot(snapshot, answer);
        }
        return true;
      }
    }
    return false;
  }

  private void checkSnapshot(SourceReadTime snapshot, LeaseResult answer) {
    if (!coherence.canDetectWritesSince(snapshot, clock.now())
        || snapshot.mayPrecede(lagWindowEnd - coherence.sourceLag())) {
      stopSharing();
    } else if (coherence.store().isShared() && answer.status() == LeaseResult.Status.UNANSWERED) {
      // Another node may have written the key since, and only the store would know.
      uncheckedSnapshot = true;
      lagWindowEnd = Math.max(lagWindowEnd, snapshot.at() + coherence.sourceLag());
    }
  }

  private CompletableFuture<LeaseOutcome> endLease(EncodedEntry<V> encoded, boolean storable) {
    Lease held = lease.getAndSet(null);
    if (held == null) {
      return completedFuture(LeaseOutcome.UNKNOWN);
    }
    return storable && encoded.allows(Cacheability.EVERYWHERE)
        ? held.fill(encoded.bytes(), encoded.entry())
        : held.releaseAsUnstorable();
  }

  /** The latest time at which the key is known not to have been written since the load began. */
  private long validAsOf(LeaseOutcome outcome, long leaseEndedAt) {
    if (outcome == LeaseOutcome.BROKEN || !flight.isValid()) {
      return flight.beganNanos();
    }
    // The change log may be a moment behind. A cache with a local tier accepts that anyway.
    if (cache.local().isEnabled() || !coherence.store().isShared()) {
      return FlightResult.CURRENT;
    }
    return outcome == LeaseOutcome.UNBROKEN ? leaseEndedAt : flight.beganNanos();
  }

  /** The release is not awaited. It is sent first, so the store sees it before the next claim. */
  private void releaseAndComplete(FlightResult<V> result) {
    Lease held = lease.getAndSet(null);
    if (held != null) {
      held.release();
    }
    cache.flights().complete(flight, result);
  }
}
