package io.seawall.internal.engine;

import io.seawall.internal.model.Lifetime;
import io.seawall.internal.model.NodeClock;
import java.time.Duration;

/**
 * A value on its way into the cache.
 *
 * @param racesAfter a write of the key after this time may be newer than the value
 * @param lasting see {@link io.seawall.spi.IntegratedCache}
 */
record Put<V>(Packer.Packed<V> value, long racesAfter, boolean lasting) {
  /** Nothing is known of when the value was made, so any recent write may be newer. */
  static <V> Put<V> undated(Packer.Packed<V> value) {
    return new Put<>(value, Lifetime.SETTLED, false);
  }

  /** The value was made over this span, which ends now. */
  static <V> Put<V> lasting(Packer.Packed<V> value, Duration age, long now) {
    return new Put<>(value, age.isZero() ? NodeClock.FOREVER : now - age.toMillis(), true);
  }

  /** For a value that follows a clear of its own transaction, which is no race. */
  Put<V> afterOwnClear(long clearedAt) {
    return lasting ? new Put<>(value, Math.max(racesAfter, clearedAt), true) : this;
  }
}
