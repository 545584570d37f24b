package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.KeyRead.Answered;
import io.seawall.internal.engine.KeyRead.Failed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces values that are near or past their expiry. A refresh is a second pass down the read path
 * that never waits: if another is loading or the source is busy, the current value will do.
 */
final class Refresher<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(Refresher.class);

  private final CacheComponents<K, V> cache;
  private final BiFunction<ReadContext<K, V>, List<KeyRead<K, V>>, CompletableFuture<Void>>
      readPath;

  /** Set once a key has turned out to depend on its caller's thread. */
  private volatile boolean threadBound;

  Refresher(
      CacheComponents<K, V> cache,
      BiFunction<ReadContext<K, V>, List<KeyRead<K, V>>, CompletableFuture<Void>> readPath) {
    this.cache = cache;
    this.readPath = readPath;
  }

  CompletableFuture<Void> refreshDue(ReadContext<K, V> call, List<KeyRead<K, V>> requests) {
    boolean nothingDue = requests.size() == 1 && !requests.get(0).due;
    return nothingDue
        ? Futures.done()
        : call.after(Futures.done(), ignored -> refresh(call, requests));
  }

  private CompletableFuture<Void> refresh(ReadContext<K, V> call, List<KeyRead<K, V>> requests) {
    boolean elsewhere =
        cache.settings.backgroundRefresh() || cache.settings.expiry().staleWhileRevalidate() > 0;
    List<KeyRead<K, V>> inline = new ArrayList<>();
    List<KeyRead<K, V>> background = new ArrayList<>();
    for (KeyRead<K, V> request : requests) {
      if (request.due
          && request.result instanceof Answered<V> answer
          && isWorthIt(request, answer)) {
        (elsewhere && !threadBound ? background : inline).add(request);
      }
    }
    if (!background.isEmpty()) {
      refreshInBackground(call.refresh(true), again(background));
    }
    return inline.isEmpty() ? Futures.done() : refreshInline(call.refresh(false), inline);
  }

  /** Without Redis every node would refresh for itself, just when the source is needed most. */
  private boolean isWorthIt(KeyRead<K, V> request, Answered<V> answer) {
    return answer.stale() || cache.remote == null || cache.remote.reaches(request.cacheKey);
  }

  private CompletableFuture<Void> refreshInline(ReadContext<K, V> call, List<KeyRead<K, V>> due) {
    List<KeyRead<K, V>> refreshes = again(due);
    return call.after(
        readPath.apply(call, refreshes),
        ignored -> {
          for (int i = 0; i < due.size(); i++) {
            KeyRead.Result<V> result = refreshes.get(i).result;
            boolean better = result instanceof Answered<V> answer && !answer.stale();
            if (better || (result instanceof Failed<V> failed && !failed.sourceUnavailable())) {
              due.get(i).result = result;
            }
          }
          return Futures.done();
        });
  }

  private void refreshInBackground(ReadContext<K, V> call, List<KeyRead<K, V>> refreshes) {
    cache.node.runAsync(
        () ->
            Futures.done()
                .thenComposeAsync(ignored -> readPath.apply(call, refreshes), call.thread())
                .thenRun(() -> refreshes.forEach(this::report)));
  }

  private void report(KeyRead<K, V> refresh) {
    if (refresh.result instanceof Failed<V> failed && !failed.sourceUnavailable()) {
      threadBound |= failed.cause() instanceof BatchLoad.WrongThread;
      LOG.warn("A background refresh in cache '{}' failed", cache.settings.name(), failed.cause());
    }
  }

  private List<KeyRead<K, V>> again(List<KeyRead<K, V>> requests) {
    return requests.stream().map(KeyRead::again).toList();
  }
}
