package io.seawall;

import java.util.Map;
import java.util.Set;

/** Reads a batch of keys from the source in one go, under one permit. */
@FunctionalInterface
public interface BulkLoader<K, V> {
  /** Returns the rows that exist. A key that is missing from the map has no row. */
  Map<K, V> loadAll(Set<K> keys) throws Throwable;
}
