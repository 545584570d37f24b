package io.seawall;

import org.jspecify.annotations.Nullable;

/** Reads one key from the source. */
@FunctionalInterface
public interface Loader<K, V> {
  /**
   * Returns the key's value, or null if there is no such row. It may read other keys and caches.
   */
  @Nullable V load(K key) throws Throwable;
}
