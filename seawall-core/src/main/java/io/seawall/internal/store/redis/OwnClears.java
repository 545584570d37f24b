package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.redis.Generations.Clear;

/**
 * Tells this node's clears of one cache from those of other nodes. Redis keeps only the last clear,
 * so one by this node would hide another that came just before it.
 */
final class OwnClears {
  private long generation;
  private long lastByPeerBefore = Lifetime.NEVER;

  /** Takes the reply to a clear, which has kept the previous generation if it was not needed. */
  synchronized void add(long next, Clear previous) {
    if (next != previous.generation()) {
      lastByPeerBefore = lastByPeer(previous);
      generation = next;
    }
  }

  /** When another node last cleared the cache, on Redis's clock, given the last clear of all. */
  synchronized long lastByPeer(Clear last) {
    return last.generation() == generation ? lastByPeerBefore : last.at();
  }
}
