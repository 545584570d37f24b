package io.seawall.spring.caching;

import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one call with an asynchronous result. Spring makes them on whichever thread
 * completes the result. Where that must not block, the result waits for them instead, so that the
 * caller's next read sees them.
 */
public final class AsyncWrites extends Writes {
  private final List<Supplier<CompletableFuture<Void>>> evictions = new CopyOnWriteArrayList<>();
  private final Queue<CompletableFuture<?>> pending = new ConcurrentLinkedQueue<>();
  private volatile boolean subscribed;
  private volatile boolean inTransaction;

  public void onSubscribe(boolean transactional) {
    inTransaction = transactional;
    subscribed = true;
    restart();
  }

  /** What a {@link ReactiveTransaction} has to repeat. */
  public List<Supplier<CompletableFuture<Void>>> evictions() {
    return evictions;
  }

  /** Completes when the writes so far have ended, in whatever way. */
  public CompletableFuture<Void> ended() {
    return CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null);
  }

  @Override
  void put(ServedCache cache, Object key, @Nullable Object value) {
    store(
        cache,
        key,
        () -> super.put(cache, key, value),
        () -> cache.guarded().putLastingAsync(key, value, age()));
  }

  @Override
  void fill(ServedCache cache, Object key, @Nullable Object value) {
    store(
        cache,
        key,
        () -> super.fill(cache, key, value),
        () -> cache.guarded().putAsync(key, value));
  }

  @Override
  void evict(ServedCache cache, Set<Object> keys, boolean now) {
    remove(
        cache,
        () -> super.evict(cache, keys, now),
        () ->
            CompletableFuture.allOf(
                keys.stream()
                    .map(cache.guarded()::invalidateAsync)
                    .toArray(CompletableFuture<?>[]::new)));
  }

  @Override
  void clear(ServedCache cache, boolean now) {
    remove(cache, () -> super.clear(cache, now), cache.guarded()::clearAsync);
  }

  private void store(
      ServedCache cache, Object key, Runnable blocking, Supplier<CompletableFuture<Void>> async) {
    if (inTransaction) {
      evict(cache, Set.of(key), false);
    } else {
      run(cache, blocking, async);
    }
  }

  /** With {@code beforeInvocation} it comes before the subscriber, who may have a transaction. */
  private void remove(
      ServedCache cache, Runnable blocking, Supplier<CompletableFuture<Void>> async) {
    if (inTransaction || !subscribed) {
      evictions.add(async);
    }
    run(cache, blocking, async);
  }

  /** A thread that may block keeps the result, and with it the thread locals of what follows. */
  private void run(ServedCache cache, Runnable blocking, Supplier<CompletableFuture<Void>> async) {
    if (cache.mayBlockThisThread()) {
      blocking.run();
    } else {
      pending.removeIf(CompletableFuture::isDone);
      pending.add(async.get());
    }
  }
}
