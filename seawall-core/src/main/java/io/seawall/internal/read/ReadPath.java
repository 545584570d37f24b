package io.seawall.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.LoadCoordinator;
import io.seawall.internal.load.LoadScope;
import io.seawall.internal.load.ReadContext;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.load.Result.FollowUp;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.local.LocalEntry;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.EarlyLease;
import io.seawall.internal.store.EntryCodec;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.StepInterceptor.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The one read path, for single, bulk, blocking and asynchronous reads. Only a fresh local hit and
 * a rejected key are answered before it.
 */
public record ReadPath<K, V>(
    CacheSettings<K, V> settings,
    StrictFilter<K, V> filter,
    LocalTier<V> local,
    Coherence<V> coherence,
    CacheDependencies<K, V> dependencies,
    EntryCodec<V> codec,
    LoadCoordinator<K, V> loads,
    RefreshPolicy<K, V> refresh,
    MissRate missRate,
    CacheListener listener,
    NodeClock clock) {

  /** How many keys of a bulk read are in progress at once. */
  private static final int PAGE = 4_096;

  /** Returns the reads in their order, each with its result. Only a peek may stay pending. */
  public CompletableFuture<List<KeyRead<K, V>>> read(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    // After a pause the store is no help either: the log tells which of its entries were cleared.
    return local.pauses().isCurrent()
        ? readPages(context, reads)
        : context.driver.after(local.pauses().catchUp(), ignored -> readPages(context, reads));
  }

  private CompletableFuture<List<KeyRead<K, V>>> readPages(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    int batchSize = context.loader.batchSize();
    return Futures.inSlices(
        reads,
        Math.max(1, PAGE / batchSize) * batchSize,
        context.driver,
        page ->
            (filter.isInUse()
                    ? filter
                        .reject(context, page)
                        .thenCompose(admitted -> resolve(context, admitted))
                    : resolve(context, page))
                .thenCompose(resolved -> refresh.refreshDue(context, resolved, this::resolve)));
  }

  /** Local tier, shared store, source. Each step gets the reads that are still pending. */
  private CompletableFuture<List<KeyRead<K, V>>> resolve(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    List<KeyRead<K, V>> afterLocal = new ArrayList<>(reads.size());
    reads.forEach(read -> afterLocal.add(read.isPending() ? readLocalTier(context, read) : read));
    return shouldClaimFirst(context, afterLocal)
        ? claimFirst(context, afterLocal)
        : readStoreThenLoad(context, afterLocal);
  }

  private CompletableFuture<List<KeyRead<K, V>>> readStoreThenLoad(
      ReadContext<K, V> context, List<KeyRead<K, V>> afterLocal) {
    return Futures.replaceWhere(
            afterLocal, this::mayReadStore, misses -> readStore(context, misses))
        .thenCompose(
            afterStore ->
                Futures.replaceWhere(
                    afterStore, KeyRead::isPending, misses -> load(context, misses)));
  }

  // The local tier

  private KeyRead<K, V> readLocalTier(ReadContext<K, V> context, KeyRead<K, V> pending) {
    KeyRead<K, V> read = pending.startingAt(coherence.versionOf(pending.key().name()));
    if (read.isSourceOnly() || !local.isEnabled()) {
      return read;
    }
    Entry<V> fresh = local.hit(read.key().identity());
    if (fresh != null) {
      return read.withResult(new Found<>(fresh, Origin.LOCAL, false));
    }
    boolean current = local.pauses().isCurrent();
    LocalEntry<V> entry = local.find(read.key().identity());
    if (entry == null || context.purpose == Purpose.REFRESH) {
      return read;
    }
    long now = clock.now();
    if (!current
        || !coherence.isTrusted(entry, now)
        || now >= settings.expiry().servedUntil(entry.lifetime())) {
      return read.withStaleValue(entry, Origin.LOCAL);
    }
    boolean needsRefresh = context.purpose.mayRefresh() && entry.tryStartRefresh(now);
    return found(read, entry, Origin.LOCAL, now >= entry.lifetime().expiresAt(), needsRefresh);
  }

  // The shared store

  private boolean shouldClaimFirst(ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    return missRate.isHigh()
        && reads.size() == 1
        && context.isPlainRead()
        && !settings.mergeLoads()
        && !reads.get(0).missed()
        && mayReadStore(reads.get(0));
  }

  /**
   * The load goes on the read's own thread, so that it asks for its permit only when it can use it.
   */
  private CompletableFuture<List<KeyRead<K, V>>> claimFirst(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    KeyRead<K, V> read = reads.get(0);
    var claim =
        context.steps.run(Step.REDIS_READ, () -> coherence.store().claimIfEmpty(read.key().name()));
    return context.driver.afterShort(
        claim,
        answer -> answer.lease() == null,
        answer -> {
          if (answer.lease() == null) {
            return readStoreThenLoad(context, reads);
          }
          missRate.record(true);
          var claimed = new ReadResult(true, 0, false, null, false, new EarlyLease(answer));
          return Futures.attempt(() -> load(context, List.of(read.with(claimed))))
              .whenComplete((result, failure) -> claimed.giveBackLease());
        });
  }

  private boolean mayReadStore(KeyRead<K, V> read) {
    return read.isPending()
        && !read.isSourceOnly()
        && coherence.storeForRead(read.key().name()).isShared();
  }

  private CompletableFuture<List<KeyRead<K, V>>> readStore(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    List<CacheKey> keys = new ArrayList<>(reads.size());
    reads.forEach(read -> keys.add(read.key().name()));
    return context.driver.afterShort(
        context.steps.run(
            Step.REDIS_READ, () -> coherence.store().read(keys).thenCompose(dependencies::verify)),
        // A single miss has nothing to decode.
        answers -> answers.size() == 1 && answers.get(0).value() == null,
        answers -> {
          long now = clock.now();
          if (reads.size() == 1) {
            ReadResult only = answers.get(0);
            missRate.record(only.value() == null && only.equals(ReadResult.NOTHING));
          }
          List<KeyRead<K, V>> next = new ArrayList<>(reads.size());
          for (int i = 0; i < reads.size(); i++) {
            KeyRead<K, V> read = reads.get(i);
            ReadResult valid = coherence.validate(keys.get(i), read.version(), answers.get(i));
            next.add(useStoredValue(context, read.with(valid), now));
          }
          return completedFuture(next);
        });
  }

  private KeyRead<K, V> useStoredValue(ReadContext<K, V> context, KeyRead<K, V> read, long now) {
    StoredValue stored = read.stored().value();
    if (stored == null) {
      if (read.stored().unreadable()) {
        listener.on(Event.UNREADABLE_ENTRY);
      }
      return read;
    }
    Expiry<K, V> expiry = settings.expiry();
    Lifetime lifetime = expiry.adopt(stored.lifetime(), stored.absent());
    boolean due = now >= expiry.refreshAt(lifetime);
    // A value that was stored while the caller waited is its answer, however short its lifetime.
    boolean awaited = lifetime.storedAt() > context.startMillis;
    boolean usable =
        context.purpose == Purpose.REFRESH ? !due : awaited || now < expiry.servedUntil(lifetime);
    Entry<V> entry =
        usable || now < lifetime.keepUntil()
            ? codec.decode(stored, lifetime, !local.isEnabled())
            : null;
    if (entry == null) {
      return read;
    }
    entry = entry.with(stored.dependencies());
    return usable
        ? storeHit(context, read, entry, !awaited && now >= lifetime.expiresAt(), !awaited && due)
        : read.withStaleValue(entry, Origin.REDIS);
  }

  private KeyRead<K, V> storeHit(
      ReadContext<K, V> context, KeyRead<K, V> read, Entry<V> entry, boolean stale, boolean due) {
    listener.onValue(read.key().identity(), entry.size());
    coherence.keepIfUnchanged(read.key(), read.version(), entry);
    return found(
        read,
        entry,
        Origin.REDIS,
        stale,
        due && !read.stored().leased() && context.purpose.mayRefresh());
  }

  private KeyRead<K, V> found(
      KeyRead<K, V> read, Entry<V> entry, Origin origin, boolean stale, boolean needsRefresh) {
    return read.withResult(
        new Found<>(entry, origin, stale, needsRefresh ? FollowUp.REFRESH : FollowUp.NONE));
  }

  // The source

  private CompletableFuture<List<KeyRead<K, V>>> load(
      ReadContext<K, V> context, List<KeyRead<K, V>> misses) {
    if (context.purpose == Purpose.PEEK) {
      return completedFuture(misses);
    }
    CompletableFuture<Void> pause = dependencies.beforeLoad();
    return pause.isDone()
        ? loadNow(context, misses)
        : context.driver.after(pause, ignored -> loadNow(context, misses));
  }

  private CompletableFuture<List<KeyRead<K, V>>> loadNow(
      ReadContext<K, V> context, List<KeyRead<K, V>> misses) {
    return Futures.inSlices(
        misses,
        dependencies.batchSize(context.loader.batchSize()),
        context.driver,
        batch ->
            context.driver.after(
                loads.load(context, batch), loaded -> retryPending(context, loaded)));
  }

  /** A read that is still pending has waited for another load, whose value may be in a tier now. */
  private CompletableFuture<List<KeyRead<K, V>>> retryPending(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads) {
    for (KeyRead<K, V> read : reads) {
      if (read.isPending()) {
        return resolve(context, reads);
      }
    }
    context.renewWait();
    return completedFuture(reads);
  }

  // The answer

  /**
   * What the caller gets, or null for a peek that found nothing. It may run the user's fallback.
   */
  public @Nullable Lookup<V> respond(KeyRead<K, V> read, @Nullable LoadScope scope) {
    Lookup<V> answer;
    if (read.result() instanceof Found<V> found) {
      if (read.missed()) {
        listener.onMiss(read.key().identity());
      } else {
        listener.onHit(read.key().identity(), found.origin());
      }
      answer = found.forCaller();
    } else if (read.result() instanceof Failed<V> failure) {
      listener.onMiss(read.key().identity());
      answer = staleOrFallback(read, failure, scope);
    } else {
      return null;
    }
    if (scope != null && (answer.stale() || answer.fallback())) {
      scope.markStale();
    }
    return answer;
  }

  /** While the source is unavailable: a stale value, else the fallback. Otherwise it throws. */
  private Lookup<V> staleOrFallback(
      KeyRead<K, V> read, Failed<V> failure, @Nullable LoadScope scope) {
    if (failure.cause() instanceof LoadRejectedException) {
      listener.on(Event.LOAD_REJECTION);
    }
    if (failure.sourceUnavailable()) {
      Found<V> stale = read.staleValueAt(clock.now());
      if (stale != null) {
        return stale.forCaller();
      }
      if (settings.fallback() != null) {
        return new Lookup<>(settings.fallback().apply(read.key().key()), Origin.FALLBACK, false);
      }
      if (scope != null) {
        scope.onNestedFailure(failure.cause());
      }
    }
    if (failure.cause() instanceof Error error) {
      throw error;
    }
    throw failure.cause() instanceof RuntimeException unchecked
        ? unchecked
        : new LoadFailedException(settings.name(), failure.cause());
  }
}
