package io.seawall.internal.coherence;

import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.store.SharedStore;

/** A cache, as the node's records of writes see it. */
interface InvalidationTarget {
  /** The cache's name in the change log. */
  long id();

  String name();

  long sourceLag();

  SharedStore store();

  /** Drops what this node holds of the entries. */
  void invalidateLocally(Invalidation invalidation);
}
