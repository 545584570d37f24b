package io.seawall.spi;

import io.seawall.BulkLoader;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What every cache offers to a framework besides.
 *
 * <p>A framework's put may be the only place where its value exists, as for a login code. So unlike
 * {@link GuardedCache#put}, a <em>lasting</em> put gets its whole ttl, without jitter or refresh
 * ahead, also soon after an earlier write. But if another write of the key came while it was being
 * made, either may be the newer, so it becomes an invalidation. So does any put in a cache that
 * depends on its reads, and one without tags in a cache whose loaders give them. There {@link
 * #putIfAbsent} stores nothing.
 */
public interface IntegratedCache<K, V> extends GuardedCache<K, V> {
  /** The cache's {@code sourceLag}. */
  Duration sourceLag();

  /** Like {@link #getAll(Iterable)}, with a loader for this call. */
  Map<K, V> getAll(Iterable<? extends K> keys, BulkLoader<K, ? extends V> loader, int batchSize);

  /**
   * A lasting put.
   *
   * @param age tells how long ago the making of the value began, or zero if that is not known. It
   *     is asked during the call, so that a pause cannot make the value look newer. A transaction's
   *     age counts too.
   */
  default void putLasting(K key, @Nullable V value, Supplier<Duration> age) {
    putLasting(key, value, age, List.of());
  }

  /** A lasting put with tags besides those of the cache's function. */
  void putLasting(K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags);

  /** A {@link #clear}, and then a lasting put that yields to any write but that one. */
  void clearAndPutLasting(
      K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags);

  /**
   * Stores a lasting value unless the key has one. The key's lease picks one winner in the fleet.
   * It takes effect at once, also in a transaction, and does not involve the source.
   *
   * @return the other value, or null if this one was taken
   */
  @Nullable Lookup<V> putIfAbsent(K key, @Nullable V value);

  /**
   * The first half of {@link #writeAll}. Keys that cannot be encoded are left out. In a transaction
   * it does nothing, since the commit has an intent of its own.
   */
  WriteIntent intend(Iterable<? extends K> keys);

  /** Like {@link #invalidateNow}, for many keys in one write. */
  void invalidateAllNow(Iterable<? extends K> keys);

  /** Like {@link #intend}, for a {@link #clear}. */
  WriteIntent intendClear();

  /** Like {@link #putLasting}, without blocking. */
  default CompletableFuture<Void> putLastingAsync(
      K key, @Nullable V value, Supplier<Duration> age) {
    return putLastingAsync(key, value, age, List.of());
  }

  /** The same, with tags. */
  CompletableFuture<Void> putLastingAsync(
      K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags);
}
