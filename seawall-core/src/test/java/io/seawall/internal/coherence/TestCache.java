package io.seawall.internal.coherence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.store.NoStore;
import io.seawall.internal.store.SharedStore;
import java.util.ArrayList;
import java.util.List;

/** A cache that records its local invalidations. */
record TestCache(String name, long sourceLag, SharedStore store, List<Invalidation> invalidated)
    implements InvalidationTarget {

  TestCache(String name, long sourceLag) {
    this(name, sourceLag, NoStore.INSTANCE, new ArrayList<>());
  }

  CacheKey key(int id) {
    return new CacheKey((name + ":" + id).getBytes(UTF_8));
  }

  @Override
  public long id() {
    return name.hashCode();
  }

  @Override
  public void invalidateLocally(Invalidation invalidation) {
    invalidated.add(invalidation);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
