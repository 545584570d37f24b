package io.seawall.internal.engine;

import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.entry.Entry;
import java.util.Objects;

/** Turns a request's result into what its caller gets, and counts it. */
final class Answers<K, V> {
  private final CacheComponents<K, V> cache;

  Answers(CacheComponents<K, V> cache) {
    this.cache = cache;
  }

  Lookup<V> to(ReadContext<K, V> call, KeyRead<K, V> request) {
    cache.hotKeys.sample.note(request.identity);
    Lookup<V> lookup;
    if (request.result instanceof Answered<V> answer) {
      countHit(request, answer.origin());
      lookup = new Lookup<>(answer.entry().valueForCaller(), answer.origin(), answer.stale());
    } else {
      cache.counters.misses.increment();
      lookup = staleOrFallback(call, request, (Failed<V>) Objects.requireNonNull(request.result));
    }
    if (lookup.stale()) {
      cache.counters.staleAnswers.increment();
    }
    if (call.scope != null && (lookup.stale() || lookup.fallback())) {
      call.scope.taint();
    }
    return lookup;
  }

  private void countHit(KeyRead<K, V> request, Origin origin) {
    if (request.missed) {
      cache.counters.misses.increment();
    } else if (origin == Origin.REDIS) {
      cache.counters.redisHits.increment();
    } else {
      cache.counters.localHits.increment();
    }
  }

  /** While the source is away: a stand-in, else the fallback, else the failure. */
  private Lookup<V> staleOrFallback(
      ReadContext<K, V> call, KeyRead<K, V> request, Failed<V> failure) {
    cache.counters.loadsRejected.add(failure.cause() instanceof LoadRejectedException ? 1 : 0);
    if (failure.sourceUnavailable()) {
      Entry<V> staleValue = request.staleValue;
      if (staleValue != null
          && !staleValue.absent()
          && cache.clock.now() < staleValue.lifetime().keepUntil()) {
        return new Lookup<>(staleValue.valueForCaller(), request.staleOrigin, true);
      }
      var fallback = cache.settings.fallback();
      if (fallback != null) {
        cache.counters.fallbackAnswers.increment();
        return new Lookup<>(fallback.apply(request.key), Origin.FALLBACK, false);
      }
      if (call.scope != null) {
        call.scope.noteHandedFailure(failure.cause());
      }
    }
    if (failure.cause() instanceof Error error) {
      throw error;
    }
    throw failure.cause() instanceof RuntimeException unchecked
        ? unchecked
        : new LoadFailedException(cache.settings.name(), failure.cause());
  }
}
