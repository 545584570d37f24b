package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The writes of one call whose result comes later. They do not wait for Redis, since Spring makes
 * them on whichever thread completes the result, which may be an event loop.
 */
final class DeferredWrites implements Writes {
  private final List<Supplier<CompletableFuture<Void>>> evictions = new CopyOnWriteArrayList<>();
  private volatile boolean subscribed;
  private volatile boolean inTransaction;

  void noteSubscription(boolean transactional) {
    inTransaction = transactional;
    subscribed = true;
  }

  /** What a {@link ReactiveTransaction} has to repeat. */
  List<Supplier<CompletableFuture<Void>>> evictions() {
    return evictions;
  }

  @Override
  public void put(GuardedCache<Object, Object> cache, Object key, @Nullable Object value) {
    if (inTransaction) {
      evict(cache, key, false);
    } else {
      cache.putAsync(key, value);
    }
  }

  @Override
  public void evict(GuardedCache<Object, Object> cache, Object key, boolean now) {
    run(() -> cache.invalidateAsync(key));
  }

  @Override
  public void clear(GuardedCache<Object, Object> cache, boolean now) {
    run(cache::clearAsync);
  }

  /** With {@code beforeInvocation} it comes before the subscriber, who may have a transaction. */
  private void run(Supplier<CompletableFuture<Void>> eviction) {
    if (inTransaction || !subscribed) {
      evictions.add(eviction);
    }
    var unused = eviction.get();
  }
}
