package io.seawall.internal.load;

import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.entry.Entry;

/** How the read of one key ended. */
public sealed interface Result<V> {

  /** What the caller has to do with a value, besides returning it. */
  enum FollowUp {
    NONE,
    /** It is near or past its expiry, and this caller should refresh it. */
    REFRESH,
    /** The caller's transaction loaded it, and may store it once it commits. */
    STORE_AFTER_COMMIT
  }

  /** A value, or an absent marker. */
  record Found<V>(Entry<V> entry, Origin origin, boolean stale, FollowUp followUp)
      implements Result<V> {
    public Found(Entry<V> entry, Origin origin, boolean stale) {
      this(entry, origin, stale, FollowUp.NONE);
    }

    public Found<V> with(FollowUp next) {
      return new Found<>(entry, origin, stale, next);
    }

    public Lookup<V> forCaller() {
      return new Lookup<>(entry.valueForCaller(), origin, stale);
    }
  }

  /** With {@code sourceUnavailable}, a stale value or the fallback may replace the failure. */
  record Failed<V>(Throwable cause, boolean sourceUnavailable) implements Result<V> {}
}
