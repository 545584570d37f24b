package io.seawall.internal.monitor;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;

/** How much a running total has grown within a span of time, to a sixtieth of that span. */
final class RecentGrowth {
  private static final int STEPS = 60;

  private final long stepMillis;
  private final TreeMap<Long, Long> totals = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));

  RecentGrowth(long spanMillis) {
    stepMillis = spanMillis / STEPS;
  }

  long upTo(long total, long now) {
    long step = now / stepMillis;
    if (totals.lastEntry().getValue() != total) {
      totals.put(step, total);
    }
    Map.Entry<Long, Long> start = requireNonNull(totals.floorEntry(step - STEPS));
    totals.headMap(start.getKey()).clear();
    return total - start.getValue();
  }
}
