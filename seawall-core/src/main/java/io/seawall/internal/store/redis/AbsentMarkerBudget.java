package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Lifetime;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Limits the live absent markers that one node stores for one cache, so a flood cannot fill Redis.
 */
final class AbsentMarkerBudget {
  private static final int LIMIT = 10_000;

  private final Queue<Long> expiries = new PriorityQueue<>();

  synchronized boolean admit(Lifetime marker) {
    while (!expiries.isEmpty() && expiries.element() <= marker.storedAt()) {
      expiries.remove();
    }
    return expiries.size() < LIMIT && expiries.add(marker.keepUntil());
  }
}
