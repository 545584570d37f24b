package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.filter.FilterRules;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a cache does in the background before it is ready. */
public record Readiness<K, V>(
    @Nullable FilterRules filter,
    @Nullable WarmUpPlan<K, V> warmUp,
    boolean copiesHotKeys,
    long readyTimeout) {
  private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

  void begin(
      CacheComponents<K, V> layers, DefaultGuardedCache<K, V> cache, BatchLoader<K, V> loader) {
    Threads threads = layers.node.threads;
    List<CompletableFuture<?>> work = new ArrayList<>();
    if (layers.filter != null) {
      work.add(layers.filter.firstReady());
    }
    if (warmUp != null) {
      WarmUp<K, V> job = new WarmUp<>(layers, cache.reads, loader, warmUp);
      work.add(CompletableFuture.runAsync(job, threads.warmUps));
    }
    if (copiesHotKeys) {
      work.add(
          CompletableFuture.runAsync(
              new HotKeyWarmUp<>(layers, cache.reads, loader), threads.warmUps));
    }
    if (work.isEmpty()) {
      cache.ready.complete(null);
      return;
    }
    Runnable ready = () -> threads.callbacks.execute(() -> cache.ready.complete(null));
    Runnable giveUp =
        () -> {
          LOG.warn(
              "Cache '{}' counts as ready after its readyTimeout, with work to do", cache.name());
          ready.run();
        };
    Future<?> deadline = threads.ticker.schedule(giveUp, readyTimeout, TimeUnit.MILLISECONDS);
    Futures.all(work)
        .whenComplete(
            (result, failure) -> {
              deadline.cancel(false);
              ready.run();
            });
  }
}
