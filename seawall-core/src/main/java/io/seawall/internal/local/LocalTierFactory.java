package io.seawall.internal.local;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.time.NodeClock;

/** Makes the local tiers of one node, and holds what they share. */
public final class LocalTierFactory {
  private final StripedLocks locks = new StripedLocks();
  private final PauseGuard pauses;
  private final NodeClock clock;

  public LocalTierFactory(PauseGuard pauses, NodeClock clock) {
    this.pauses = pauses;
    this.clock = clock;
  }

  public <V> LocalTier<V> create(CacheSettings<?, V> settings, CacheListener listener) {
    return new LocalTier<>(settings, locks, pauses, clock, listener);
  }
}
