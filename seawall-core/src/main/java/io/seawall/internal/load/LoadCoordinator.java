package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.HandoffDriver;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.load.Flight.FlightResult;
import io.seawall.internal.load.Flight.Joiner;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.load.SingleFlight.Membership;
import io.seawall.internal.load.SingleFlight.Role;
import io.seawall.internal.load.Waiters.WaitResult;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides who loads each missing key. A read first loads the flights that it leads, and then waits
 * for those that it follows, so two bulk reads cannot wait for each other.
 */
public record LoadCoordinator<K, V>(
    SingleFlight<V> flights,
    KeyLoad.Parts<K, V> parts,
    SourceLoader<K, V> source,
    LoadMerger<K, V> merger,
    Coherence<V> coherence,
    boolean hasLocalTier,
    WaitPolicy waits,
    Rejections rejections,
    CacheListener listener,
    NodeClock clock) {

  private record Attempt<K, V>(KeyRead<K, V> read, Membership<V> membership) {
    Attempt<K, V> withResult(@Nullable Result<V> result) {
      return new Attempt<>(read.withResult(result), membership);
    }

    boolean isLeader() {
      return membership.role() == Role.LEADER || membership.role() == Role.UNSHARED;
    }
  }

  /** A read that is still pending afterwards should look in the tiers again. */
  public CompletableFuture<List<KeyRead<K, V>>> load(
      ReadContext<K, V> context, List<KeyRead<K, V>> misses) {
    Joiner joiner =
        new Joiner(
            context.startNanos,
            clock.now(),
            context.heldPermit(source.guard()) != null,
            context.transaction != null,
            context.purpose == Purpose.WARM_UP);
    List<Attempt<K, V>> attempts = new ArrayList<>(misses.size());
    List<KeyLoad<K, V>> ownLoads = new ArrayList<>();
    for (KeyRead<K, V> miss : misses) {
      Attempt<K, V> attempt = join(context, miss.asMissed(), joiner);
      attempts.add(attempt);
      if (attempt.membership().role() != Role.LEADER) {
        miss.stored().giveBackLease();
      }
      if (attempt.isLeader() && attempt.read().isPending()) {
        lead(attempt).ifPresent(ownLoads::add);
      }
    }
    boolean merge =
        misses.size() == 1 && ownLoads.size() == 1 && merger.accepts(context, misses.get(0));
    return context.driver.after(
        merge ? merger.load(context, ownLoads.get(0)) : source.load(context, ownLoads),
        loaded -> {
          attempts.replaceAll(
              attempt ->
                  attempt.isLeader() && attempt.read().isPending()
                      ? attempt.withResult(loaded.get(attempt.membership().flight()))
                      : attempt);
          return awaitFlights(context, attempts);
        });
  }

  /**
   * Stores a value that was read without a lease. It is a fill like any other, so unlike a put it
   * yields to a newer value, a write or a load. The future never fails.
   *
   * @param miss a read that found nothing usable in the store
   */
  public CompletableFuture<?> fillIfUnchanged(
      KeyRead<K, V> miss,
      @Nullable V value,
      List<WriteTarget> targets,
      SourceReadTime readTime,
      Executor thread) {
    Membership<V> membership =
        flights.join(miss.key().name(), new Joiner(clock.nanos(), clock.now(), true, true, false));
    if (membership.role() != Role.LEADER) {
      return Futures.done();
    }
    KeyLoad<K, V> load = new KeyLoad<>(miss, membership.flight(), parts);
    return load.claim(readTime)
        .thenComposeAsync(
            wanted ->
                wanted
                    ? load.fill(new Loaded<>(value, false, true, List.of(), targets), thread)
                    : completedFuture(null),
            thread)
        .exceptionally(
            failure -> {
              load.startOver();
              return null;
            });
  }

  private Attempt<K, V> join(ReadContext<K, V> context, KeyRead<K, V> read, Joiner joiner) {
    CacheKey key = read.key().name();
    if (context.scope != null && context.scope.isLoading(key)) {
      return new Attempt<>(
          read.withResult(new Failed<>(rejections.selfReference(), false)),
          Membership.unshared(key, joiner));
    }
    Membership<V> membership =
        read.access() == Access.SHARED && mayShare(context)
            ? flights.join(key, joiner)
            : Membership.unshared(key, joiner);
    Attempt<K, V> attempt = new Attempt<>(read, membership);
    if (!attempt.isLeader()) {
      listener.on(Event.WAIT);
    }
    if (membership.role() == Role.UNSHARED && context.purpose == Purpose.REFRESH) {
      // A value that only its caller may see would refresh nothing.
      return attempt.withResult(
          new Failed<>(rejections.waitingForLoad(WaitResult.TIMED_OUT), true));
    }
    if (membership.role() == Role.FOLLOWER
        && hasLocalTier
        && context.driver instanceof HandoffDriver driver) {
      return new Attempt<>(read, followWithoutThread(driver, membership.flight()));
    }
    return attempt;
  }

  /** A transaction may see rows that it has not committed, or that were replaced long ago. */
  private boolean mayShare(ReadContext<K, V> context) {
    return context.transaction == null
        || (context.transaction.readOnly()
            && coherence.canDetectWritesSince(context.transaction.snapshot(), clock.now()));
  }

  /** The key's load, unless another node is already loading it. */
  private Optional<KeyLoad<K, V>> lead(Attempt<K, V> attempt) {
    KeyLoad<K, V> load = new KeyLoad<>(attempt.read(), attempt.membership().flight(), parts);
    if (attempt.membership().role() == Role.UNSHARED) {
      load.stopSharing();
    } else if (attempt.read().stored().leased()) {
      load.waitForOtherNode();
      return Optional.empty();
    }
    return Optional.of(load);
  }

  /**
   * After a handoff a follower cannot load, so it takes the flight's result whatever is written
   * meanwhile. That is as valid as a local hit at the time when it joined.
   */
  private Membership<V> followWithoutThread(HandoffDriver driver, Flight<V> flight) {
    flight.loaderReturned.thenRunAsync(
        () -> {
          if (!flight.done.isDone()) {
            driver.handOff();
          }
        },
        driver);
    return new Membership<>(flight, Role.FOLLOWER, flight.done);
  }

  private CompletableFuture<List<KeyRead<K, V>>> awaitFlights(
      ReadContext<K, V> context, List<Attempt<K, V>> attempts) {
    List<CompletableFuture<?>> awaited = new ArrayList<>();
    long oldest = Long.MAX_VALUE;
    boolean hasStaleValues = true;
    for (Attempt<K, V> attempt : attempts) {
      if (attempt.read().isPending() && !attempt.membership().until().isDone()) {
        awaited.add(attempt.membership().until());
        oldest = Math.min(oldest, attempt.membership().flight().createdAt);
        hasStaleValues &= attempt.read().staleValueAt(context.startMillis) != null;
      }
    }
    var wait =
        waits.awaitLoad(
            context,
            awaited.size() == 1 ? awaited.get(0) : Futures.all(awaited),
            oldest,
            hasStaleValues);
    return context.driver.afterShort(
        wait,
        any -> true,
        waited -> {
          List<KeyRead<K, V>> reads = new ArrayList<>(attempts.size());
          attempts.forEach(attempt -> reads.add(takeResult(context, attempt, waited)));
          return completedFuture(reads);
        });
  }

  private KeyRead<K, V> takeResult(
      ReadContext<K, V> context, Attempt<K, V> attempt, WaitResult waited) {
    KeyRead<K, V> read = attempt.read();
    if (!read.isPending()) {
      return read;
    }
    FlightResult<V> done = attempt.membership().flight().done.getNow(null);
    boolean mayRetry = !(context.driver instanceof HandoffDriver driver && driver.isHandedOff());
    if (done != null && !mayRetry) {
      return read.withResult(
          done.result() != null ? done.result() : new Failed<>(rejections.nothingToShare(), true));
    }
    if (done != null && attempt.membership().role() != Role.QUEUED) {
      return isUsable(context, done) ? read.withResult(done.result()) : read;
    }
    if (mayRetry && attempt.membership().until().isDone()) {
      return read;
    }
    // Transactions are as few as the pool's connections, so each may as well use its own.
    return context.transaction != null && waited != WaitResult.CLOSED
        ? read.with(Access.WAIT_EXPIRED)
        : read.withResult(new Failed<>(rejections.waitingForLoad(waited), true));
  }

  /** A result from before this read began may be older than a write that its caller made. */
  private boolean isUsable(ReadContext<K, V> context, FlightResult<V> done) {
    boolean foreignFailure =
        context.purpose == Purpose.PUT_IF_ABSENT && done.result() instanceof Failed;
    boolean outdated =
        done.result() instanceof Found<V> found && found.entry().hasBrokenDependency();
    return done.asOf() > context.startNanos && !foreignFailure && !outdated;
  }
}
