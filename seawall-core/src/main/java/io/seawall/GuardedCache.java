package io.seawall;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A read-through cache with every defence. It is safe for any number of threads, and no failure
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

  /** Like {@link #getAsync(Object)}, with a loader for this call that does not block. */
  CompletableFuture<@Nullable V> getAsync(K key, AsyncLoader<? super K, ? extends V> loader);

  /**
   * Like {@link #getAsync(Object, AsyncLoader)}, for a loader that needs its caller's thread, as
   * for a tenant. It blocks like {@link #get(Object)} until the key's loader on this node has
   * returned an unfinished stage, so it is not for event loops. {@linkplain Transactions In a
   * transaction} it waits for that stage too, and so does a caller who shares a load in a cache
   * without a local tier. One who shares a load of a value that can be read only once, such as a
   * stream, is rejected.
   */
  CompletableFuture<@Nullable V> getAsyncHere(K key, AsyncLoader<? super K, ? extends V> loader);

  /** The values of the keys that have a row, in the keys' order. */
  Map<K, V> getAll(Iterable<? extends K> keys);

  /** Like {@link #get(Object)}, and tells where the value came from. */
  Lookup<V> lookup(K key);

  /** Like {@link #lookup(Object)}, with a loader for this call. */
  Lookup<V> lookup(K key, Loader<? super K, ? extends V> loader);

  /** What the cache holds for the key, or null if it would have to load. */
  @Nullable Lookup<V> peek(K key);

  /** Like {@link #peek}, without blocking. */
  CompletableFuture<@Nullable Lookup<V>> peekAsync(K key);

  /** A {@link #lookup(Object)} of every key, in the keys' order. */
  Map<K, Lookup<V>> lookupAll(Iterable<? extends K> keys);

  /**
   * Changes the key's row in the source, then invalidates the key. If this process dies in between,
   * another node invalidates the key within two seconds. A change that throws leaves the entry
   * alone.
   *
   * @return the change's result
   */
  default <T extends @Nullable Object, E extends Exception> T write(
      K key, SourceChange<T, E> change) throws E {
    return writeAll(Collections.singleton(key), change);
  }

  /**
   * Like {@link #write(Object, SourceChange)}, without a result.
   *
   * @return the same as {@link #invalidate}
   */
  default <E extends Exception> boolean write(K key, SourceChange.WithoutResult<E> change)
      throws E {
    return writeAll(Collections.singleton(key), change);
  }

  /** Like {@link #write(Object, SourceChange)}, for a change to several rows. */
  <T extends @Nullable Object, E extends Exception> T writeAll(
      Iterable<? extends K> keys, SourceChange<T, E> change) throws E;

  /** Like {@link #write(Object, SourceChange.WithoutResult)}, for a change to several rows. */
  <E extends Exception> boolean writeAll(
      Iterable<? extends K> keys, SourceChange.WithoutResult<E> change) throws E;

  /**
   * Replaces the key's value after a write has committed; null means that the row is gone. Prefer
   * {@link #write}, which cannot be handed the wrong value.
   *
   * @return the same as {@link #invalidate}
   */
  boolean put(K key, @Nullable V value);

  /**
   * Drops the key on every node. Call it after an insert, update or delete has committed.
   *
   * @return whether Redis has acknowledged it, so that the other nodes hear of it even if this one
   *     dies now. If not, this node keeps trying. It is true without Redis, and false {@linkplain
   *     Transactions in a transaction}, whose writes wait for the commit.
   */
  boolean invalidate(K key);

  /** Like {@link #invalidate}, for several keys. */
  boolean invalidateAll(Iterable<? extends K> keys);

  /**
   * Like {@link #invalidate}, for every key of this cache. It costs Redis one small write. A caller
   * who has a {@linkplain SeawallBuilder#tenant tenant} clears only that tenant's entries, and any
   * other clears all.
   */
  boolean clear();

  /** Like {@link #put}, without blocking. Its promise holds once the future has completed. */
  WriteFuture putAsync(K key, @Nullable V value);

  /**
   * Like {@link #invalidate}, without blocking. Its promise holds once the future has completed.
   */
  WriteFuture invalidateAsync(K key);

  /** Like {@link #invalidateAll}, without blocking. */
  WriteFuture invalidateAllAsync(Iterable<? extends K> keys);

  /** Like {@link #clear}, without blocking. Its promise holds once the future has completed. */
  WriteFuture clearAsync();

  /**
   * Like {@link #invalidate}, but {@linkplain Transactions in a transaction} also before the
   * commit.
   */
  void invalidateNow(K key);

  /** Like {@link #clear}, but {@linkplain Transactions in a transaction} also before the commit. */
  void clearNow();

  /** The state of the cache's filter on this node, or null if it has none. */
  @Nullable FilterStats filterStats();

  /**
   * Has one node scan the source again. Completes when this node uses the new filter, and fails if
   * this node's own scan does.
   *
   * @throws IllegalStateException if the cache has no filter
   */
  CompletableFuture<Void> rebuildFilter();

  /** What the cache has done on this node. */
  CacheStats stats();

  /**
   * Completes when the filter and the warm-up have finished, and at the latest after {@link
   * CacheBuilder#readyTimeout}. Reads need not wait for it.
   */
  CompletableFuture<Void> ready();
}
