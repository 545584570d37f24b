package io.seawall.internal.engine;

import io.seawall.LoadRejectedException;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.store.redis.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a loader, for a batch of keys: permit, then leases, then the loader, then the fills.
 *
 * <p>The permit comes before the leases so that whoever holds a lease is really loading. Else two
 * nodes could each fill their permits with loaders that wait for a lease queued on the other.
 */
final class BatchLoad<K, V> {
  /**
   * A key encodes differently here than it did for its caller, so this thread has another tenant.
   */
  static final class WrongThread extends IllegalStateException {
    private static final long serialVersionUID = 1;

    WrongThread(String cache) {
      super(
          "The keys of cache '"
              + cache
              + "' depend on their caller's thread, so they cannot be loaded on another. Use get, or"
              + " give the builder an executor that carries the thread's state along.");
    }
  }

  private final CacheComponents<K, V> cache;
  private final ReadContext<K, V> call;
  private final List<KeyLoad<K, V>> led;
  private final Permit permit;

  /** The step that follows the loader. A timeout and the loader race to name it. */
  private final CompletableFuture<Supplier<CompletableFuture<Void>>> outcome =
      new CompletableFuture<>();

  private List<KeyLoad<K, V>> legs;
  private long startedAt;
  private long renewedAt;

  /** Whether the loader has returned an unfinished stage, so that no caller is inside it. */
  private volatile boolean loaderReturned;

  private volatile boolean abandoned;

  BatchLoad(CacheComponents<K, V> cache, ReadContext<K, V> call, List<KeyLoad<K, V>> led) {
    this.cache = cache;
    this.call = call;
    this.led = led;
    legs = led;
    Permit held = call.heldPermit();
    if (call.transaction != null) {
      permit = cache.guard.admitAtOnce(held);
    } else if (held != null) {
      permit = cache.guard.borrow(held);
    } else {
      permit = cache.guard.request(call.purpose == Purpose.WARM_UP);
    }
  }

  /** However it ends, no permit, lease or flight is left behind. */
  CompletableFuture<Void> run() {
    long askedAt = cache.clock.now();
    return call.afterWaiting(
            permit.decided(), () -> Math.max(askedAt, cache.guard.lastGrantAt()), this::claim)
        .whenComplete(
            (result, unexpected) -> {
              if (unexpected != null) {
                cache.node.loads.remove(this);
                cache.guard.end(permit, LoadOutcome.IRRELEVANT, 0);
                led.forEach(KeyLoad::startOver);
              }
            });
  }

  /** Keeps the leases alive, or gives up on a loader that has overrun. Called by the ticker. */
  void tick(long now) {
    if (now - startedAt >= cache.settings.loadTimeout()) {
      if (cache.node.loads.remove(this)) {
        abandon(now - startedAt);
      }
    } else if (now - renewedAt >= Lease.RENEWAL_MILLIS) {
      renewedAt = now;
      legs.forEach(KeyLoad::renewLease);
    }
  }

  private CompletableFuture<Void> claim(Verdict verdict) {
    if (!permit.isGranted()) {
      boolean refused = permit.isRefused();
      cache.guard.end(permit, LoadOutcome.IRRELEVANT, 0);
      LoadRejectedException why =
          refused ? Rejections.breakerOpen(cache) : Rejections.waitingForPermit(cache, verdict);
      return fail(new Failed<>(why, true), true);
    }
    SourceReadTime snapshot =
        call.transaction == null ? null : SourceReadTime.of(call.transaction, cache);
    List<CompletableFuture<Boolean>> claims = new ArrayList<>(led.size());
    led.forEach(leg -> claims.add(leg.claim(snapshot)));
    return call.after(
        Futures.all(claims),
        ignored -> {
          List<KeyLoad<K, V>> claimed = new ArrayList<>();
          for (int i = 0; i < led.size(); i++) {
            if (claims.get(i).join()) {
              claimed.add(led.get(i));
            }
          }
          legs = claimed;
          return load();
        });
  }

  private CompletableFuture<Void> load() {
    if (legs.isEmpty()) {
      cache.guard.end(permit, LoadOutcome.IRRELEVANT, 0);
      return Futures.done();
    }
    startedAt = cache.clock.now();
    renewedAt = startedAt;
    cache.node.loads.add(this);
    call.loaderThread().execute(this::callLoader);
    return call.after(outcome, Supplier::get);
  }

  private void callLoader() {
    List<K> keys = new ArrayList<>(legs.size());
    List<CacheKey> names = new ArrayList<>(legs.size());
    for (KeyLoad<K, V> leg : legs) {
      keys.add(leg.request.key);
      names.add(leg.request.cacheKey);
    }
    LoadScope scope = new LoadScope(call.scope, cache.guard, permit, names);
    long start = cache.clock.nanos();
    try {
      checkThread();
      countLoad();
      scope
          .enter(() -> call.loader.query().run(keys, scope))
          .whenComplete(
              (loaded, failure) -> {
                scope.end();
                if (failure != null) {
                  failed(Futures.unwrap(failure), scope, start);
                } else {
                  finish(LoadOutcome.SUCCESS, start);
                  outcome.complete(() -> fill(loaded, scope));
                }
              });
      if (!outcome.isDone()) {
        loaderReturned = true;
        if (abandoned) {
          timeOut();
        }
        legs.forEach(KeyLoad::notePromise);
        call.returnThread();
      }
    } catch (Throwable failure) {
      scope.end();
      if (failure instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      failed(failure, scope, start);
    }
  }

  private void checkThread() {
    if (!call.isBlocking() && !legs.stream().allMatch(leg -> encodesAlike(leg.request))) {
      throw new WrongThread(cache.settings.name());
    }
  }

  private boolean encodesAlike(KeyRead<K, V> request) {
    try {
      return cache.keys.encode(request.key).equals(request.cacheKey);
    } catch (RuntimeException noTenantHere) {
      return false;
    }
  }

  private void countLoad() {
    cache.counters.loads.increment();
    cache.counters.loadedKeys.add(legs.size());
    cache.counters.refreshes.add(call.purpose == Purpose.REFRESH ? 1 : 0);
  }

  private void failed(Throwable failure, LoadScope scope, long startNanos) {
    cache.counters.loadFailures.increment();
    boolean personal =
        Thread.currentThread().isInterrupted()
            || failure instanceof WrongThread
            || FailureClassifier.isCancellation(failure);
    boolean passedOn =
        scope.passedOn(failure)
            || FailureClassifier.anyCause(failure, LoadRejectedException.class::isInstance);
    boolean failing = !personal && !passedOn && cache.guard.isInfrastructure(failure);
    finish(failing ? LoadOutcome.FAILURE : LoadOutcome.IRRELEVANT, startNanos);
    outcome.complete(() -> fail(new Failed<>(failure, failing || passedOn), personal));
  }

  private void finish(LoadOutcome ending, long startNanos) {
    cache.node.loads.remove(this);
    cache.counters.loadNanos.add(cache.clock.nanos() - startNanos);
    cache.guard.end(permit, ending, cache.clock.now() - startedAt);
  }

  private CompletableFuture<Void> fill(List<@Nullable V> loaded, LoadScope scope) {
    List<CompletableFuture<Void>> fills = new ArrayList<>(legs.size());
    for (int i = 0; i < legs.size(); i++) {
      KeyLoad<K, V> leg = legs.get(i);
      V value = loaded.get(i);
      cache.counters.absentKeys.add(value == null ? 1 : 0);
      if (scope.isPrivate()) {
        leg.goSolo();
      }
      if (cache.filter != null && !leg.request.sourceOnly && !scope.forbidsStoring()) {
        cache.filter.noteLoad(leg.request.cacheKey.fingerprint(), value != null);
      }
      fills.add(leg.complete(value, scope.isTainted(), !scope.forbidsStoring(), call.thread()));
    }
    return Futures.all(fills);
  }

  private CompletableFuture<Void> fail(Failed<V> failure, boolean personal) {
    legs.forEach(personal ? leg -> leg.endAlone(failure) : leg -> leg.fail(failure));
    return Futures.done();
  }

  private void abandon(long millis) {
    cache.counters.loadTimeouts.increment();
    cache.guard.abandon(permit, millis);
    legs.forEach(KeyLoad::abandon);
    abandoned = true;
    // A caller who is inside its loader will get whatever that brings in the end.
    if (!call.isBlocking() || loaderReturned) {
      timeOut();
    }
  }

  private void timeOut() {
    outcome.complete(() -> fail(new Failed<>(Rejections.loadTimedOut(cache), true), true));
  }
}
