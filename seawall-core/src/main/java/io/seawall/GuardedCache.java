package io.seawall;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A read-through cache with every defence. It is safe for any number of threads, and no trouble
 * with Redis reaches its callers.
 *
 * <p>A read that cannot be served gets a stale value, else the fallback, else the loader's failure
 * or a {@link LoadRejectedException}. A loader's checked exception arrives as the cause of a {@link
 * LoadFailedException}.
 */
public interface GuardedCache<K, V> {
  /** The name that the cache was built with. */
  String name();

  /** The key's value, or null if there is no such row. A load runs on the caller's thread. */
  @Nullable V get(K key);

  /**
   * Like {@link #get(Object)}, with a loader for this call. Concurrent callers still share one
   * load.
   */
  @Nullable V get(K key, Loader<? super K, ? extends V> loader);

  /** Like {@link #get(Object)}, without blocking. A load runs on another thread. */
  CompletableFuture<@Nullable V> getAsync(K key);

  /** The values of the keys that have a row, in the keys' order. */
  Map<K, V> getAll(Iterable<? extends K> keys);

  /** Like {@link #get(Object)}, and tells where the value came from. */
  Lookup<V> lookup(K key);

  /** A {@link #lookup} of every key, in the keys' order. */
  Map<K, Lookup<V>> lookupAll(Iterable<? extends K> keys);

  /**
   * Replaces the key's value after a write has committed; null means that the row is gone. Prefer
   * {@link #invalidate}, which cannot be handed the wrong value.
   */
  void put(K key, @Nullable V value);

  /** Drops the key on every node. Call it after an insert, update or delete has committed. */
  void invalidate(K key);

  /** Drops the keys on every node. */
  void invalidateAll(Iterable<? extends K> keys);

  /** Drops every key of this cache on every node. It costs Redis one small write. */
  void clear();

  /** What the cache has done on this node. */
  CacheStats stats();

  /** Completes when the cache's start-up work has finished. Reads need not wait for it. */
  CompletableFuture<Void> ready();
}
