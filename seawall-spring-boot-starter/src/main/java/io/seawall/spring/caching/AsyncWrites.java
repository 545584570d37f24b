package io.seawall.spring.caching;

import io.seawall.spi.WriteIntent;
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
  private final List<Eviction> evictions = new CopyOnWriteArrayList<>();
  private final Queue<CompletableFuture<?>> pending = new ConcurrentLinkedQueue<>();
  private volatile boolean subscribed;
  private volatile boolean inTransaction;

  public void onSubscribe(boolean transactional) {
    inTransaction = transactional;
    subscribed = true;
    restart();
  }

  /** Whether there is anything for a reactive transaction to repeat. */
  public boolean hasEvicted() {
    return !evictions.isEmpty();
  }

  public CompletableFuture<Void> repeatEvictions() {
    return runAll(evictions);
  }

  public WriteIntent intendRepetition() {
    return intend(evictions);
  }

  /** A reactive transaction opens the intents itself, before its commit. */
  @Override
  public WriteIntent intendExpected() {
    return inTransaction ? WriteIntent.NONE : intend(expected);
  }

  /** For a call that was cancelled, whose change may have been made all the same. */
  public CompletableFuture<Void> evictExpected() {
    if (inTransaction) {
      evictions.addAll(expected);
    }
    return runAll(expected);
  }

  /** Completes when the writes so far have ended, in whatever way. */
  public CompletableFuture<Void> ended() {
    return CompletableFuture.allOf(pending.toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null);
  }

  @Override
  void put(ServedCache cache, Object key, @Nullable Object value, List<String> tags) {
    store(
        cache,
        key,
        () -> super.put(cache, key, value, tags),
        () -> cache.call(it -> it.putLastingAsync(key, value, this::age, tags)));
  }

  /** Without waiting for the clear, the put could not know its generation. */
  @Override
  void clearAndPut(ServedCache cache, Object key, @Nullable Object value, List<String> tags) {
    if (inTransaction || !cache.mayBlockThisThread()) {
      send(new Eviction.OfCache(cache), false);
    } else {
      super.clearAndPut(cache, key, value, tags);
    }
  }

  @Override
  void fill(ServedCache cache, Object key, @Nullable Object value) {
    store(
        cache,
        key,
        () -> super.fill(cache, key, value),
        () -> cache.call(it -> it.putAsync(key, value)));
  }

  /** With {@code beforeInvocation} it comes before the subscriber, who may have a transaction. */
  @Override
  void send(Eviction eviction, boolean now) {
    if (inTransaction || !subscribed) {
      evictions.add(eviction);
    }
    run(eviction.mayBlockThisThread(), () -> super.send(eviction, now), eviction::runAsync);
  }

  private void store(
      ServedCache cache, Object key, Runnable blocking, Supplier<CompletableFuture<?>> async) {
    if (inTransaction) {
      evict(new Eviction.OfKeys(cache, Set.of(key)), false);
    } else {
      run(cache.mayBlockThisThread(), blocking, async);
    }
  }

  /** A thread that may block keeps the result, and with it the thread locals of what follows. */
  private void run(boolean mayBlock, Runnable blocking, Supplier<CompletableFuture<?>> async) {
    if (mayBlock) {
      blocking.run();
    } else {
      pending.removeIf(CompletableFuture::isDone);
      pending.add(async.get());
    }
  }

  private static WriteIntent intend(List<Eviction> all) {
    return OpenIntents.of(all, all.stream().anyMatch(Eviction::mayBlockThisThread));
  }

  private static CompletableFuture<Void> runAll(List<Eviction> all) {
    return CompletableFuture.allOf(
        all.stream().map(Eviction::runAsync).toArray(CompletableFuture<?>[]::new));
  }
}
