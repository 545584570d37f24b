package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.LoadRejectedException;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.HandoffDriver;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.load.Waiters.WaitResult;
import io.seawall.internal.source.CacheHealth;
import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.store.Lease;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.StepInterceptor.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls the loader for a batch of keys: permit, leases, loader, fills.
 *
 * <p>The permit comes before the leases, so that whoever holds a lease is really loading. Else two
 * nodes could each fill their permits with loaders that wait for a lease queued on the other. A
 * read that has claimed its key already gives that lease back unless a permit is free.
 *
 * @param onEachTick the tasks to which the node gives the time at every tick
 */
public record SourceLoader<K, V>(
    CacheSettings<K, V> settings,
    KeyCodec<K> keys,
    KeyAdmission<K> admission,
    CacheDependencies<K, V> dependencies,
    SourceGuard guard,
    CacheHealth health,
    WaitPolicy waits,
    Set<LongConsumer> onEachTick,
    Rejections rejections,
    CacheListener listener,
    NodeClock clock) {

  /**
   * Gives the leader's result of each flight, apart from those that another node loads. However it
   * ends, no permit, lease or flight is left behind.
   */
  CompletableFuture<Map<Flight<V>, Result<V>>> load(
      ReadContext<K, V> context, List<KeyLoad<K, V>> batch) {
    return batch.isEmpty()
        ? completedFuture(Map.of())
        : load(context, batch, permit -> claimAndLoad(context, batch, permit, false));
  }

  /**
   * The same for one key, and for those of other callers that are waiting once it has its permit.
   * If they fail together, none of them gets a result, so each is loaded again alone.
   *
   * @param others called on the read's own thread
   */
  CompletableFuture<Map<Flight<V>, Result<V>>> loadMerged(
      ReadContext<K, V> context, KeyLoad<K, V> own, Function<Permit, List<KeyLoad<K, V>>> others) {
    List<KeyLoad<K, V>> batch = new ArrayList<>(List.of(own));
    return load(
        context,
        batch,
        permit ->
            context.driver.after(
                Futures.done(),
                ignored -> {
                  batch.addAll(others.apply(permit));
                  return claimAndLoad(context, batch, permit, batch.size() > 1);
                }));
  }

  private CompletableFuture<Map<Flight<V>, Result<V>>> load(
      ReadContext<K, V> context,
      List<KeyLoad<K, V>> batch,
      Function<Permit, CompletableFuture<Map<Flight<V>, Result<V>>>> withPermit) {
    boolean hasValue =
        context.purpose == Purpose.REFRESH
            || batch.stream().allMatch(load -> load.read.staleValueAt(context.startMillis) != null);
    Permit permit = requestPermit(context, batch.get(0).flight.key, hasValue);
    if (!permit.isGranted()) {
      batch.forEach(load -> load.read.stored().giveBackLease());
    }
    return context
        .driver
        .afterShort(
            waits.awaitPermit(context, permit.decided(), hasValue),
            any -> true,
            waited -> permit.isGranted() ? withPermit.apply(permit) : reject(batch, permit, waited))
        .whenComplete(
            (results, unexpected) -> {
              if (unexpected != null) {
                guard.end(permit, LoadOutcome.IRRELEVANT, 0);
                batch.forEach(KeyLoad::startOver);
              }
            });
  }

  private Permit requestPermit(ReadContext<K, V> context, CacheKey key, boolean hasValue) {
    var request =
        new Permit.Request(health, key.fingerprint(), context.purpose == Purpose.WARM_UP, hasValue);
    if (context.purpose == Purpose.PUT_IF_ABSENT) {
      return Permit.notNeeded(request);
    }
    Permit held = context.heldPermit(guard);
    if (context.transaction != null) {
      return guard.admitAtOnce(request, held);
    }
    return held != null ? guard.borrow(request, held) : guard.request(request);
  }

  private CompletableFuture<Map<Flight<V>, Result<V>>> reject(
      List<KeyLoad<K, V>> batch, Permit permit, WaitResult waited) {
    boolean breakerOpen = permit.isRefused();
    guard.end(permit, LoadOutcome.IRRELEVANT, 0);
    var cause = breakerOpen ? rejections.breakerOpen() : rejections.waitingForPermit(waited);
    return fail(batch, new Failed<>(cause, true), false);
  }

  private CompletableFuture<Map<Flight<V>, Result<V>>> claimAndLoad(
      ReadContext<K, V> context, List<KeyLoad<K, V>> batch, Permit permit, boolean merged) {
    SourceReadTime snapshot = context.transaction == null ? null : context.transaction.snapshot();
    List<CompletableFuture<Boolean>> claims = new ArrayList<>(batch.size());
    batch.forEach(load -> claims.add(load.claim(snapshot)));
    return context.driver.after(
        context.steps.onRedis(Step.REDIS_CLAIM, () -> Futures.all(claims)),
        ignored -> {
          List<KeyLoad<K, V>> claimed = new ArrayList<>(batch.size());
          for (int i = 0; i < batch.size(); i++) {
            if (claims.get(i).join()) {
              claimed.add(batch.get(i));
            }
          }
          if (claimed.isEmpty()) {
            guard.end(permit, LoadOutcome.IRRELEVANT, 0);
            return completedFuture(Map.of());
          }
          return new BatchLoad(context, claimed, permit, merged).start();
        });
  }

  /** Unless the failure is {@code shared}, one follower of each flight leads the next. */
  private CompletableFuture<Map<Flight<V>, Result<V>>> fail(
      List<KeyLoad<K, V>> batch, Failed<V> failure, boolean shared) {
    Map<Flight<V>, Result<V>> results = new HashMap<>();
    for (KeyLoad<K, V> load : batch) {
      results.put(load.flight, failure);
      if (shared) {
        load.fail(failure);
      } else {
        load.startOver();
      }
    }
    return completedFuture(results);
  }

  /** What follows the loader, on the read's own thread: the fills, or a failure. */
  private interface NextStep<V> {
    CompletableFuture<Map<Flight<V>, Result<V>>> take();
  }

  /** One call of the loader. */
  private final class BatchLoad {
    private final ReadContext<K, V> context;
    private final List<KeyLoad<K, V>> batch;
    private final Permit permit;
    private final boolean merged;
    private final LongConsumer onTick = this::tick;
    private final long startedAt = clock.now();
    private long renewedAt = startedAt;

    /** Completed by the loader or by the timeout, whichever is first. */
    private final CompletableFuture<NextStep<V>> outcome = new CompletableFuture<>();

    /** Whether the loader has returned an incomplete future, so that no caller is inside it. */
    private volatile boolean loaderReturned;

    private volatile boolean abandoned;

    BatchLoad(ReadContext<K, V> context, List<KeyLoad<K, V>> batch, Permit permit, boolean merged) {
      this.context = context;
      this.batch = batch;
      this.permit = permit;
      this.merged = merged;
    }

    CompletableFuture<Map<Flight<V>, Result<V>>> start() {
      onEachTick.add(onTick);
      try {
        context.driver.runLoader(
            () -> keys.runAsTenantOf(batch.get(0).read.key(), this::callLoader));
      } catch (RuntimeException | Error refusedByExecutor) {
        onEachTick.remove(onTick);
        throw refusedByExecutor;
      }
      return context.driver.after(outcome, NextStep::take);
    }

    private void callLoader() {
      List<K> loaderKeys = new ArrayList<>(batch.size());
      List<CacheKey> names = new ArrayList<>(batch.size());
      for (KeyLoad<K, V> load : batch) {
        loaderKeys.add(load.read.key().key());
        names.add(load.read.key().name());
      }
      LoadScope scope =
          new LoadScope(context.scope, guard, permit, names, dependencies.areOnReads());
      long start = clock.nanos();
      try {
        checkThread();
        listener.onLoadStart(batch.size());
        if (context.purpose == Purpose.REFRESH) {
          listener.on(Event.REFRESH);
        }
        scope
            .enter(
                () ->
                    context.steps.run(
                        Step.LOAD, () -> context.loader.query().run(loaderKeys, scope)))
            .whenComplete(
                (values, failure) -> {
                  if (failure != null) {
                    onFailure(Futures.unwrap(failure), scope, start);
                  } else {
                    end(LoadOutcome.SUCCESS, scope, start);
                    outcome.complete(() -> fill(values, scope));
                  }
                });
        if (!outcome.isDone()) {
          onLoaderReturned();
        }
      } catch (Throwable failure) {
        if (failure instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        onFailure(failure, scope, start);
      }
    }

    private void checkThread() {
      if (!context.driver.isBlocking()
          && !(context.loader.checksTenant() && batch.get(0).read.key().tenant() != null)
          && !batch.stream().allMatch(load -> keys.encodesAlike(load.read.key()))) {
        throw new WrongThreadException(settings.name());
      }
    }

    private CompletableFuture<Map<Flight<V>, Result<V>>> fill(
        List<@Nullable V> values, LoadScope scope) {
      dependencies.onBulkLoad(batch.size(), scope.reads().size());
      List<CompletableFuture<@Nullable Result<V>>> fills = new ArrayList<>(batch.size());
      for (int i = 0; i < batch.size(); i++) {
        KeyLoad<K, V> load = batch.get(i);
        V value = values.get(i);
        boolean mayStore = scope.mayStore(load.read.key().key());
        if (value == null) {
          listener.on(Event.ABSENT_KEY);
        }
        if (scope.isPrivate()) {
          load.stopSharing();
        }
        if (context.purpose == Purpose.PUT_IF_ABSENT) {
          load.makeLasting();
        } else if (mayStore && !load.read.isSourceOnly()) {
          admission.onLoad(load.read.key(), value != null);
        }
        try {
          fills.add(
              load.fill(
                  new Loaded<>(
                      value,
                      scope.isStale(),
                      mayStore,
                      scope.tagsOf(load.read.key().key()),
                      scope.reads()),
                  context.driver));
        } catch (RuntimeException badValue) {
          if (!merged) {
            throw badValue;
          }
          // Its own callers will meet the failure again, alone.
          load.startOver();
          fills.add(completedFuture(null));
        }
      }
      return context
          .steps
          .onRedis(Step.REDIS_FILL, () -> Futures.all(fills))
          .thenApply(
              ignored -> {
                Map<Flight<V>, Result<V>> results = new HashMap<>();
                for (int i = 0; i < batch.size(); i++) {
                  results.put(batch.get(i).flight, fills.get(i).join());
                }
                return results;
              });
    }

    private void onFailure(Throwable failure, LoadScope scope, long startNanos) {
      listener.on(Event.LOAD_FAILURE);
      if (merged) {
        end(LoadOutcome.IRRELEVANT, scope, startNanos);
        batch.forEach(KeyLoad::startOver);
        outcome.complete(() -> completedFuture(Map.of()));
        return;
      }
      boolean leaderOnly =
          Thread.currentThread().isInterrupted()
              || failure instanceof WrongThreadException
              || FailureClassifier.isCancellation(failure);
      boolean fromNestedRead =
          scope.isFromNestedRead(failure)
              || FailureClassifier.anyCause(failure, LoadRejectedException.class::isInstance);
      boolean sourceFailed =
          !leaderOnly && !fromNestedRead && guard.limits().isInfrastructure(failure);
      end(sourceFailed ? LoadOutcome.FAILURE : LoadOutcome.IRRELEVANT, scope, startNanos);
      outcome.complete(
          () -> fail(batch, new Failed<>(failure, sourceFailed || fromNestedRead), !leaderOnly));
    }

    private void end(LoadOutcome loadOutcome, LoadScope scope, long startNanos) {
      scope.end();
      onEachTick.remove(onTick);
      long nanos = clock.nanos() - startNanos;
      listener.onLoadEnd(nanos);
      guard.end(permit, loadOutcome, nanos);
    }

    private void onLoaderReturned() {
      loaderReturned = true;
      if (abandoned) {
        timeOut();
      }
      batch.forEach(load -> load.flight.loaderReturned.complete(null));
      if (context.driver instanceof HandoffDriver driver) {
        driver.handOff();
      }
    }

    /** Renews the leases, or abandons a loader that has run for too long. */
    private void tick(long now) {
      if (now - startedAt >= settings.loadTimeout()) {
        if (onEachTick.remove(onTick)) {
          abandon();
        }
      } else if (now - renewedAt >= Lease.RENEWAL_MILLIS) {
        renewedAt = now;
        batch.forEach(KeyLoad::renewLease);
      }
    }

    private void abandon() {
      listener.on(Event.LOAD_TIMEOUT);
      guard.abandon(permit);
      batch.forEach(KeyLoad::abandon);
      abandoned = true;
      // A caller whose thread is inside the loader gets whatever that returns in the end.
      if (!context.driver.isBlocking() || loaderReturned) {
        timeOut();
      }
    }

    private void timeOut() {
      outcome.complete(() -> fail(batch, new Failed<>(rejections.loadTimedOut(), true), false));
    }
  }
}
