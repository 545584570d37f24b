package io.seawall.internal.write;

import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.time.NodeClock;
import java.util.List;

/** One change to a cache. */
public sealed interface Write<K, V> {

  /** Removes the entries of some keys. */
  record Invalidate<K, V>(List<KeyRef<K>> keys) implements Write<K, V> {}

  /** Removes all entries. */
  record Clear<K, V>() implements Write<K, V> {}

  /**
   * Stores a value.
   *
   * @param lasting see {@link io.seawall.spi.IntegratedCache}
   * @param madeSinceNanos a write of the key after this time may be the newer one
   * @param ownClears what its own caller cleared before it: the whole cache, or its tenant's
   *     entries
   */
  record Put<K, V>(
      KeyRef<K> key,
      EncodedEntry<V> value,
      boolean lasting,
      long madeSinceNanos,
      List<WriteTarget> ownClears)
      implements Write<K, V> {

    boolean isDated() {
      return madeSinceNanos != NodeClock.FOREVER_NANOS;
    }

    Put<K, V> with(EncodedEntry<V> stamped) {
      return new Put<>(key, stamped, lasting, madeSinceNanos, ownClears);
    }

    /** The put then ignores one write of each of these targets. */
    public Put<K, V> afterOwnClears(List<WriteTarget> cleared) {
      return new Put<>(key, value, lasting, madeSinceNanos, cleared);
    }
  }
}
