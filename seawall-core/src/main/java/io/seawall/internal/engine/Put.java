package io.seawall.internal.engine;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;

/**
 * A value on its way into the cache.
 *
 * @param racesAfter a write of the key after this time may be newer than the value
 * @param lasting see {@link io.seawall.spi.IntegratedCache}
 */
record Put<V>(EntryCodec.Packed<V> value, long racesAfter, boolean lasting) {
  /** Nothing is known of when the value was made, so any recent write may be newer. */
  static <V> Put<V> undated(EntryCodec.Packed<V> value) {
    return new Put<>(value, Lifetime.NEVER, false);
  }

  /** The value was made over this span, which ends now. */
  static <V> Put<V> lasting(EntryCodec.Packed<V> value, Duration age, long now) {
    return new Put<>(value, age.isZero() ? NodeClock.FOREVER : now - age.toMillis(), true);
  }

  /** For a value that follows a clear of its own transaction, which is no race. */
  Put<V> afterOwnClear(long clearedAt) {
    return lasting ? new Put<>(value, Math.max(racesAfter, clearedAt), true) : this;
  }
}
