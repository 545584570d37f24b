package io.seawall.internal.engine;

import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.engine.Request.Answered;
import io.seawall.internal.engine.Request.Failed;
import io.seawall.internal.model.Entry;
import java.util.Objects;

/** Turns a request's result into what its caller gets, and counts it. */
final class Answers<K, V> {
  private final Layers<K, V> cache;

  Answers(Layers<K, V> cache) {
    this.cache = cache;
  }

  Lookup<V> to(Call<K, V> call, Request<K, V> request) {
    cache.hotKeys.sample.note(request.identity);
    Lookup<V> lookup;
    if (request.result instanceof Answered<V> answer) {
      countHit(request, answer.origin());
      lookup = new Lookup<>(answer.entry().handOut(), answer.origin(), answer.stale());
    } else {
      cache.counters.misses.increment();
      lookup = makeDo(call, request, (Failed<V>) Objects.requireNonNull(request.result));
    }
    if (lookup.stale()) {
      cache.counters.staleAnswers.increment();
    }
    if (call.scope != null && (lookup.stale() || lookup.fallback())) {
      call.scope.taint();
    }
    return lookup;
  }

  private void countHit(Request<K, V> request, Origin origin) {
    if (request.missed) {
      cache.counters.misses.increment();
    } else if (origin == Origin.REDIS) {
      cache.counters.redisHits.increment();
    } else {
      cache.counters.localHits.increment();
    }
  }

  /** While the source is away: a stand-in, else the fallback, else the failure. */
  private Lookup<V> makeDo(Call<K, V> call, Request<K, V> request, Failed<V> failure) {
    cache.counters.loadsRejected.add(failure.cause() instanceof LoadRejectedException ? 1 : 0);
    if (failure.sourceAway()) {
      Entry<V> standIn = request.standIn;
      if (standIn != null
          && !standIn.absent()
          && cache.clock.now() < standIn.lifetime().keepUntil()) {
        return new Lookup<>(standIn.handOut(), request.standInOrigin, true);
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
