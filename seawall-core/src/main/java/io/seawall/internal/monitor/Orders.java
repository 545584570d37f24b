package io.seawall.internal.monitor;

import io.seawall.internal.model.Lifetime;
import io.seawall.internal.model.NodeClock;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has told the fleet, each until a time. An order holds on the node that took it
 * at once, and goes to the others through a board in Redis whenever that can be reached.
 */
public final class Orders {
  private static final String WATCH = "watch";
  private static final long WATCH_MILLIS = 15_000;

  private final @Nullable Noticeboard board;
  private final NodeClock clock;
  private final Map<String, Long> unsent = new HashMap<>();
  private Map<String, Long> known = Map.of();

  public Orders(@Nullable Noticeboard board, NodeClock clock) {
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

  /** Sends this node's orders and learns the others'. Only one thread calls this. */
  public void exchange() {
    Map<String, Long> sending;
    synchronized (this) {
      sending = Map.copyOf(unsent);
    }
    Noticeboard.View answer = board == null ? null : board.post(sending);
    if (answer != null) {
      synchronized (this) {
        known = answer.standing();
        sending.forEach(unsent::remove);
      }
    }
  }

  private synchronized void give(String order, long millis) {
    unsent.put(order, millis == 0 ? Lifetime.SETTLED : clock.now() + millis);
  }

  private synchronized long left(String order) {
    long until = unsent.getOrDefault(order, known.getOrDefault(order, Lifetime.SETTLED));
    return Math.max(0, until - clock.now());
  }
}
