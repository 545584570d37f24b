package io.seawall.internal.monitor;

import static io.seawall.monitor.AlertKind.UNANNOUNCED_WRITES;

import io.seawall.internal.load.UnannouncedWrites;
import java.util.List;

/**
 * Evaluates the alert on one cache's unannounced writes. A cache that lives by its ttl alone finds
 * changes all the time, and an operator may invalidate a few of its keys. So the alert needs
 * announced writes too, and not far fewer than changes.
 */
final class WriteRules {
  private static final long HOUR_MILLIS = 3_600_000;
  private static final int MIN_WRITES = 5;
  private static final int MAX_CHANGES_PER_WRITE = 10;

  private final String cache;
  private final AlertPlan plan;
  private final RecentGrowth recentWrites = new RecentGrowth(HOUR_MILLIS);
  private final RecentGrowth recentUnchanged = new RecentGrowth(HOUR_MILLIS);
  private final RecentGrowth recentChanged = new RecentGrowth(HOUR_MILLIS);

  WriteRules(String cache, AlertPlan plan) {
    this.cache = cache;
    this.plan = plan;
  }

  /** Takes the reloads of this node, and the announced writes of all nodes. */
  List<AlertCondition> evaluate(UnannouncedWrites<?> reloads, long announced, long now) {
    long writes = recentWrites.upTo(announced + reloads.droppedByDependency(), now);
    long changed = recentChanged.upTo(reloads.changed(), now);
    long all = changed + recentUnchanged.upTo(reloads.unchanged(), now);
    if (changed >= plan.threshold(UNANNOUNCED_WRITES)
        && writes >= MIN_WRITES
        && changed <= MAX_CHANGES_PER_WRITE * writes) {
      String text = "%.1f%% of reloads found an unannounced change: %d of %d in the last hour.";
      return List.of(
          AlertCondition.of(UNANNOUNCED_WRITES, cache, text, 100.0 * changed / all, changed, all));
    }
    return List.of();
  }
}
