package io.seawall.internal.write;

import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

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
   * @param ownClear a clear by its own caller, which is no race
   */
  record Put<K, V>(
      KeyRef<K> key,
      EncodedEntry<V> value,
      boolean lasting,
      long madeSince,
      @Nullable OwnClear ownClear)
      implements Write<K, V> {

    /**
     * The value was made over this span, which ends now. Zero stands for a span that is not known.
     */
    public static <K, V> Put<K, V> of(
        KeyRef<K> key, EncodedEntry<V> value, boolean lasting, Duration age, long now) {
      return new Put<>(
          key, value, lasting, age.isZero() ? NodeClock.FOREVER : now - age.toMillis(), null);
    }

    /**
     * A write of the target after this time is not its caller's, and may be newer than its value.
     */
    long racesAfter(WriteTarget target) {
      return ownClear != null && ownClear.target().equals(target)
          ? Math.max(madeSince, ownClear.at())
          : madeSince;
    }

    boolean isOwnClearHidingAnother() {
      return ownClear != null && ownClear.hidesAnother().getAsBoolean();
    }

    Put<K, V> with(EncodedEntry<V> stamped) {
      return new Put<>(key, stamped, lasting, madeSince, ownClear);
    }

    Put<K, V> after(OwnClear clear) {
      return new Put<>(key, value, lasting, madeSince, clear);
    }
  }

  /**
   * A clear that the caller of a put made before it.
   *
   * @param target the whole cache, or one tenant's entries
   * @param hidesAnother whether another clear of the target came while the value was made. The
   *     store shows only the last one.
   */
  record OwnClear(WriteTarget target, long at, BooleanSupplier hidesAnother) {}
}
