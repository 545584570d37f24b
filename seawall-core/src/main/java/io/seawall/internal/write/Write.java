package io.seawall.internal.write;

import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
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
   * @param madeSince for a lasting put: a write of the key after this time may be the newer one
   * @param ownClearAt for a lasting put: when its own caller cleared the cache, which is no race
   */
  record Put<K, V>(
      KeyRef<K> key, EncodedEntry<V> value, boolean lasting, long madeSince, long ownClearAt)
      implements Write<K, V> {

    /** Nothing is known of when the value was made, so any recent write may be newer. */
    public static <K, V> Put<K, V> undated(KeyRef<K> key, EncodedEntry<V> value) {
      return new Put<>(key, value, false, Lifetime.NEVER, Lifetime.NEVER);
    }

    /** The value was made over this span, which ends now. */
    public static <K, V> Put<K, V> lasting(
        KeyRef<K> key, EncodedEntry<V> value, Duration age, long now) {
      return new Put<>(
          key,
          value,
          true,
          age.isZero() ? NodeClock.FOREVER : now - age.toMillis(),
          Lifetime.NEVER);
    }

    public Put<K, V> afterOwnClear(long clearedAt) {
      return new Put<>(key, value, lasting, madeSince, clearedAt);
    }
  }
}
