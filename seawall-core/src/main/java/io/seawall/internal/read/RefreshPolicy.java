package io.seawall.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.ReadContext;
import io.seawall.internal.load.Result;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.load.Result.FollowUp;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.load.WrongThreadException;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refresh ahead and stale-while-revalidate. A refresh is a second pass through the read path that
 * never waits: if another caller is loading or the source is busy, the current value is served.
 */
public final class RefreshPolicy<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(RefreshPolicy.class);
  private static final long LOG_INTERVAL_MILLIS = 10_000;

  /** The read path, without the refresh. */
  @FunctionalInterface
  interface Resolver<K, V> {
    CompletableFuture<List<KeyRead<K, V>>> resolve(
        ReadContext<K, V> context, List<KeyRead<K, V>> reads);
  }

  private final String cacheName;
  private final SharedStore store;
  private final AsyncDriver background;
  private final NodeClock clock;

  /** Turned off once a key has been found to depend on its caller's thread. */
  private volatile boolean inBackground;

  private volatile long nextLogAt;

  public RefreshPolicy(
      CacheSettings<K, V> settings, SharedStore store, AsyncDriver background, NodeClock clock) {
    this.store = store;
    this.background = background;
    this.clock = clock;
    cacheName = settings.name();
    inBackground = settings.backgroundRefresh() || settings.expiry().staleWhileRevalidate() > 0;
  }

  /** Returns the reads, with newer results for those that were refreshed inline. */
  CompletableFuture<List<KeyRead<K, V>>> refreshDue(
      ReadContext<K, V> context, List<KeyRead<K, V>> reads, Resolver<K, V> path) {
    return Futures.replaceWhere(
        reads,
        this::isDue,
        due ->
            context.driver.after(
                Futures.done(),
                ignored ->
                    inBackground
                        ? refreshInBackground(context, due, path)
                        : refreshInline(context, due, path)));
  }

  /**
   * While the store is down every node would refresh for itself, so a fresh value is left alone.
   */
  private boolean isDue(KeyRead<K, V> read) {
    return read.result() instanceof Found<V> found
        && found.followUp() == FollowUp.REFRESH
        && (found.stale() || store.isAvailable(read.key().name()));
  }

  private CompletableFuture<List<KeyRead<K, V>>> refreshInline(
      ReadContext<K, V> context, List<KeyRead<K, V>> due, Resolver<K, V> path) {
    return context.driver.after(
        path.resolve(context.inlineRefresh(clock), restarted(due)),
        refreshed ->
            completedFuture(
                IntStream.range(0, due.size())
                    .mapToObj(i -> better(due.get(i), refreshed.get(i).result()))
                    .toList()));
  }

  private KeyRead<K, V> better(KeyRead<K, V> read, @Nullable Result<V> refreshed) {
    if (refreshed instanceof Found<V> found && !found.stale()) {
      return read.withResult(found.with(FollowUp.NONE));
    }
    if (refreshed instanceof Failed<V> failed && !failed.sourceUnavailable()) {
      // Within its ttl a plain cache would have served the value, and called no loader.
      if (read.result() instanceof Found<V> current && current.stale()) {
        return read.withResult(failed);
      }
      log(failed);
    }
    return read;
  }

  private CompletableFuture<List<KeyRead<K, V>>> refreshInBackground(
      ReadContext<K, V> context, List<KeyRead<K, V>> due, Resolver<K, V> path) {
    ReadContext<K, V> refresh = context.backgroundRefresh(background, clock);
    background.start(
        () ->
            Futures.done()
                .thenComposeAsync(ignored -> path.resolve(refresh, restarted(due)), background)
                .thenAccept(refreshed -> refreshed.forEach(this::logFailure)));
    return completedFuture(due);
  }

  private void logFailure(KeyRead<K, V> refreshed) {
    if (refreshed.result() instanceof Failed<V> failed && !failed.sourceUnavailable()) {
      if (failed.cause() instanceof WrongThreadException) {
        inBackground = false;
      }
      log(failed);
    }
  }

  private void log(Failed<V> failure) {
    long now = clock.now();
    if (now >= nextLogAt) {
      nextLogAt = now + LOG_INTERVAL_MILLIS;
      LOG.warn(
          "A refresh in cache '{}' failed, so the current value is served",
          cacheName,
          failure.cause());
    }
  }

  private List<KeyRead<K, V>> restarted(List<KeyRead<K, V>> reads) {
    return reads.stream().map(read -> KeyRead.<K, V>of(read.key())).toList();
  }
}
