package io.seawall.internal.monitor;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has told the fleet, each until a time. An order holds on the node that took it
 * at once, and goes to the others through a board in Redis whenever that can be reached.
 */
public final class OperatorOverrides {
  private static final String WATCH = "watch";
  private static final long WATCH_MILLIS = 15_000;

  private final @Nullable ExpiringSet board;
  private final NodeClock clock;
  private final Map<String, Long> unsent = new HashMap<>();
  private Map<String, Long> known = Map.of();

  /** Held during an exchange, so that an older view of the board cannot replace a newer one. */
  private final ReentrantLock exchanging = new ReentrantLock();

  public OperatorOverrides(@Nullable ExpiringSet board, NodeClock clock) {
    this.board = board;
    this.clock = clock;
  }

  public void bypass(String cache, long millis) {
    give("bypass:" + cache, millis);
  }

  /** Zero if the cache is not bypassed. */
  public long bypassLeft(String cache) {
    return left("bypass:" + cache);
  }

  /** Somebody is looking, so the nodes should report often. */
  public void watch() {
    give(WATCH, WATCH_MILLIS);
  }

  public boolean isWatched() {
    return left(WATCH) > 0;
  }

  /** Redis may have lost the board. */
  public synchronized void repeat() {
    known.forEach(unsent::putIfAbsent);
  }

  /** Sends this node's orders and learns the others'. */
  public void exchange() {
    exchanging.lock();
    try {
      Map<String, Long> sending = toSend();
      ExpiringSet.View view = board == null ? null : board.post(sending);
      if (view != null) {
        learn(view, sending);
      }
    } finally {
      exchanging.unlock();
    }
  }

  /** An order that ran out on the way must not withdraw a later one. */
  private synchronized Map<String, Long> toSend() {
    unsent.values().removeIf(until -> until != Lifetime.NEVER && until <= clock.now());
    return Map.copyOf(unsent);
  }

  private synchronized void learn(ExpiringSet.View view, Map<String, Long> sent) {
    known = view.standing();
    sent.forEach(unsent::remove);
  }

  private synchronized void give(String order, long millis) {
    unsent.put(order, millis == 0 ? Lifetime.NEVER : clock.now() + millis);
  }

  private synchronized long left(String order) {
    long until = unsent.getOrDefault(order, known.getOrDefault(order, Lifetime.NEVER));
    return Math.max(0, until - clock.now());
  }
}
