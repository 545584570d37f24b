package io.seawall.internal.warmup;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.filter.FilterRules;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a cache does in the background before it is ready, and how long that may take. */
public record Readiness<K, V>(
    @Nullable FilterRules filter,
    @Nullable WarmUpPlan<K, V> warmUp,
    boolean copiesHotKeys,
    long timeoutMillis) {
  private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

  /** Completes when all the work has ended in any way, or at the timeout. */
  public CompletableFuture<Void> after(
      List<CompletableFuture<?>> work, String cache, Threads threads) {
    if (work.isEmpty()) {
      return Futures.done();
    }
    CompletableFuture<Void> ready = new CompletableFuture<>();
    Runnable complete = () -> threads.callbacks.execute(() -> ready.complete(null));
    Runnable timeOut =
        () -> {
          LOG.warn("Cache '{}' counts as ready after its readyTimeout, with work to do", cache);
          complete.run();
        };
    Future<?> deadline = threads.ticker.schedule(timeOut, timeoutMillis, TimeUnit.MILLISECONDS);
    Futures.all(work).whenComplete((result, failure) -> complete.run());
    // Not earlier: a full heap may lose the task that completes it.
    ready.thenRun(() -> deadline.cancel(false));
    return ready;
  }
}
