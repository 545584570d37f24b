package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.local.LocalEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The one read path for keys that got no quick answer from {@link DefaultGuardedCache}: the local
 * tier's doubtful copies, then Redis, then the source. Single, bulk, blocking and asynchronous
 * reads all come here.
 */
final class Reader<K, V> {
  /** How many keys of a bulk read are on their way at once. */
  private static final int PAGE = 4_096;

  private final CacheComponents<K, V> cache;
  private final RedisReads<K, V> redis;
  private final LoadCoordinator<K, V> source;
  private final Refresher<K, V> refresher;

  Reader(CacheComponents<K, V> cache) {
    this.cache = cache;
    redis = new RedisReads<>(cache);
    source = new LoadCoordinator<>(cache);
    refresher = new Refresher<>(cache, this::resolve);
  }

  /** Gives every request its result. */
  CompletableFuture<Void> read(ReadContext<K, V> call, List<KeyRead<K, V>> requests) {
    return call.inSlices(
        requests,
        Math.max(1, PAGE / call.loader.batchSize()) * call.loader.batchSize(),
        page -> resolve(call, page).thenCompose(ignored -> refresher.refreshDue(call, page)));
  }

  /** Takes the requests down through the layers. Each layer sees those that are still open. */
  private CompletableFuture<Void> resolve(ReadContext<K, V> call, List<KeyRead<K, V>> requests) {
    for (KeyRead<K, V> request : requests) {
      if (request.isPending() && !request.sourceOnly) {
        askLocalTier(call, request);
      }
    }
    return redis.ask(call, open(requests), () -> askSource(call, open(requests)));
  }

  private CompletableFuture<Void> askSource(ReadContext<K, V> call, List<KeyRead<K, V>> requests) {
    return call.purpose == Purpose.PEEK
        ? Futures.done()
        : call.inSlices(requests, call.loader.batchSize(), batch -> load(call, batch));
  }

  /** A request that is still open afterwards has seen another's load end, and starts over. */
  private CompletableFuture<Void> load(ReadContext<K, V> call, List<KeyRead<K, V>> batch) {
    return call.after(
        source.ask(call, batch),
        ignored -> {
          List<KeyRead<K, V>> unanswered = open(batch);
          if (unanswered.isEmpty()) {
            call.renewWait();
            return Futures.done();
          }
          return resolve(call, unanswered);
        });
  }

  private void askLocalTier(ReadContext<K, V> call, KeyRead<K, V> request) {
    request.staleValue = null;
    request.staleOrigin = Origin.LOCAL;
    if (!cache.local.isEnabled()) {
      return;
    }
    Entry<V> fresh = cache.local.hit(request.identity);
    if (fresh != null) {
      request.result = new Answered<>(fresh, Origin.LOCAL, false);
      return;
    }
    LocalEntry<V> copy = cache.local.find(request.identity);
    if (copy == null || call.purpose == Purpose.REFRESH) {
      return;
    }
    if (copy.isLocalOnly() && cache.hearsOfWrites()) {
      // Redis has nothing to check it against, and any write would have removed it.
      cache.local.renew(copy);
    }
    long now = cache.clock.now();
    if (copy.isTrusted(now) && now < cache.settings.expiry().servedUntil(copy.lifetime())) {
      request.result = new Answered<>(copy, Origin.LOCAL, now >= copy.lifetime().expiresAt());
      request.due = call.purpose != Purpose.PEEK && copy.takeTurnToRefresh(now);
    } else {
      request.staleValue = copy;
    }
  }

  private static <K, V> List<KeyRead<K, V>> open(List<KeyRead<K, V>> requests) {
    List<KeyRead<K, V>> open = new ArrayList<>(requests.size());
    for (KeyRead<K, V> request : requests) {
      if (request.isPending()) {
        open.add(request);
      }
    }
    return open;
  }
}
