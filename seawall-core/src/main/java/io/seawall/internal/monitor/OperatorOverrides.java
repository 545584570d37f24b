package io.seawall.internal.monitor;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The overrides that an operator has set for all nodes, each with an expiry. An override applies at
 * once on the node that received it, and reaches the others through an expiring set when Redis is
 * available.
 */
public final class OperatorOverrides {
  private static final String WATCH = "watch";
  private static final long WATCH_MILLIS = 15_000;

  private final @Nullable ExpiringSet shared;
  private final NodeClock clock;
  private final Map<String, Long> unsent = new HashMap<>();
  private Map<String, Long> known = Map.of();

  /** Held during an exchange, so that an older view of the set cannot replace a newer one. */
  private final ReentrantLock exchanging = new ReentrantLock();

  public OperatorOverrides(@Nullable ExpiringSet shared, NodeClock clock) {
    this.shared = shared;
    this.clock = clock;
  }

  public void bypass(String cache, long millis) {
    set("bypass:" + cache, millis);
  }

  /** Zero if the cache is not bypassed. */
  public long bypassLeft(String cache) {
    return remainingMillis("bypass:" + cache);
  }

  /** Somebody is viewing the reports, so the nodes should report often. */
  public void watch() {
    set(WATCH, WATCH_MILLIS);
  }

  public boolean isWatched() {
    return remainingMillis(WATCH) > 0;
  }

  /** Sends all overrides again, since Redis may have lost them. */
  public synchronized void resendAll() {
    known.forEach(unsent::putIfAbsent);
  }

  /** Sends this node's overrides and reads the others'. Tells whether Redis answered. */
  public boolean exchange() {
    exchanging.lock();
    try {
      Map<String, Long> sending = toSend();
      ExpiringSet.View view = shared == null ? null : shared.update(sending);
      if (view != null) {
        apply(view, sending);
      }
      return view != null;
    } finally {
      exchanging.unlock();
    }
  }

  /** An override that expired before it was sent must not remove a later one. */
  private synchronized Map<String, Long> toSend() {
    unsent.values().removeIf(until -> until != Lifetime.NEVER && until <= clock.now());
    return Map.copyOf(unsent);
  }

  private synchronized void apply(ExpiringSet.View view, Map<String, Long> sent) {
    known = view.members();
    sent.forEach(unsent::remove);
  }

  private synchronized void set(String override, long millis) {
    unsent.put(override, millis == 0 ? Lifetime.NEVER : clock.now() + millis);
  }

  private synchronized long remainingMillis(String override) {
    long until = unsent.getOrDefault(override, known.getOrDefault(override, Lifetime.NEVER));
    return Math.max(0, until - clock.now());
  }
}
