package io.seawall.internal.write;

import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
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
   * @param madeSince a write of the key after this time may be the newer one
   * @param ownClears what its own caller cleared before it: the whole cache, or its tenant's
   *     entries
   */
  record Put<K, V>(
      KeyRef<K> key,
      EncodedEntry<V> value,
      boolean lasting,
      long madeSince,
      List<WriteTarget> ownClears)
      implements Write<K, V> {

    /**
     * The value was made over this span, which ends now. Zero stands for a span that is not known.
     */
    public static <K, V> Put<K, V> of(
        KeyRef<K> key, EncodedEntry<V> value, boolean lasting, Duration age, long now) {
      return new Put<>(
          key, value, lasting, age.isZero() ? NodeClock.FOREVER : now - age.toMillis(), List.of());
    }

    Put<K, V> with(EncodedEntry<V> stamped) {
      return new Put<>(key, stamped, lasting, madeSince, ownClears);
    }

    /** The put then ignores one write of each of these targets. */
    public Put<K, V> afterOwnClears(List<WriteTarget> cleared) {
      return new Put<>(key, value, lasting, madeSince, cleared);
    }
  }
}
