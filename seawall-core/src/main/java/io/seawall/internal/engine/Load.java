package io.seawall.internal.engine;

import io.seawall.LoadRejectedException;
import io.seawall.internal.engine.Call.Purpose;
import io.seawall.internal.engine.Request.Failed;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Futures;
import io.seawall.internal.remote.Lease;
import io.seawall.internal.source.Failures;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.Permit.Ending;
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
final class Load<K, V> {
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

  private final Layers<K, V> cache;
  private final Call<K, V> call;
  private final List<Leg<K, V>> led;
  private final Permit permit;

  /** The step that follows the loader. A timeout and the loader race to name it. */
  private final CompletableFuture<Supplier<CompletableFuture<Void>>> sequel =
      new CompletableFuture<>();

  private List<Leg<K, V>> legs;
  private long startedAt;
  private long renewedAt;

  /** Whether the loader has returned an unfinished stage, so that no caller is inside it. */
  private volatile boolean promised;

  private volatile boolean abandoned;

  Load(Layers<K, V> cache, Call<K, V> call, List<Leg<K, V>> led) {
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
                cache.guard.end(permit, Ending.IRRELEVANT, 0);
                led.forEach(Leg::startOver);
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
      legs.forEach(Leg::renewLease);
    }
  }

  private CompletableFuture<Void> claim(Verdict verdict) {
    if (!permit.isGranted()) {
      boolean refused = permit.isRefused();
      cache.guard.end(permit, Ending.IRRELEVANT, 0);
      LoadRejectedException why =
          refused ? Refusals.breakerOpen(cache) : Refusals.waitingForPermit(cache, verdict);
      return fail(new Failed<>(why, true), true);
    }
    Snapshot snapshot = call.transaction == null ? null : Snapshot.of(call.transaction, cache);
    List<CompletableFuture<Boolean>> claims = new ArrayList<>(led.size());
    led.forEach(leg -> claims.add(leg.claim(snapshot)));
    return call.after(
        Futures.all(claims),
        ignored -> {
          List<Leg<K, V>> claimed = new ArrayList<>();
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
      cache.guard.end(permit, Ending.IRRELEVANT, 0);
      return Futures.done();
    }
    startedAt = cache.clock.now();
    renewedAt = startedAt;
    cache.node.loads.add(this);
    call.loaderThread().execute(this::callLoader);
    return call.after(sequel, Supplier::get);
  }

  private void callLoader() {
    List<K> keys = new ArrayList<>(legs.size());
    List<CacheKey> names = new ArrayList<>(legs.size());
    for (Leg<K, V> leg : legs) {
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
                  finish(Ending.SUCCESS, start);
                  sequel.complete(() -> fill(loaded, scope));
                }
              });
      if (!sequel.isDone()) {
        promised = true;
        if (abandoned) {
          timeOut();
        }
        legs.forEach(Leg::notePromise);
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

  private boolean encodesAlike(Request<K, V> request) {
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
            || Failures.isCancellation(failure);
    boolean passedOn =
        scope.passedOn(failure)
            || Failures.anyCause(failure, LoadRejectedException.class::isInstance);
    boolean failing = !personal && !passedOn && cache.guard.isInfrastructure(failure);
    finish(failing ? Ending.FAILURE : Ending.IRRELEVANT, startNanos);
    sequel.complete(() -> fail(new Failed<>(failure, failing || passedOn), personal));
  }

  private void finish(Ending ending, long startNanos) {
    cache.node.loads.remove(this);
    cache.counters.loadNanos.add(cache.clock.nanos() - startNanos);
    cache.guard.end(permit, ending, cache.clock.now() - startedAt);
  }

  private CompletableFuture<Void> fill(List<@Nullable V> loaded, LoadScope scope) {
    List<CompletableFuture<Void>> fills = new ArrayList<>(legs.size());
    for (int i = 0; i < legs.size(); i++) {
      Leg<K, V> leg = legs.get(i);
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
    legs.forEach(Leg::abandon);
    abandoned = true;
    // A caller who is inside its loader will get whatever that brings in the end.
    if (!call.isBlocking() || promised) {
      timeOut();
    }
  }

  private void timeOut() {
    sequel.complete(() -> fail(new Failed<>(Refusals.loadTimedOut(cache), true), true));
  }
}
