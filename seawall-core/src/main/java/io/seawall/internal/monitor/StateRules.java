package io.seawall.internal.monitor;

import static io.seawall.monitor.AlertKind.BIG_VALUE;
import static io.seawall.monitor.AlertKind.CALLER_BANNED;
import static io.seawall.monitor.AlertKind.FILTER_IMPAIRED;
import static io.seawall.monitor.AlertKind.REDIS_DOWN;
import static io.seawall.monitor.AlertKind.REDIS_FAILOVER;
import static io.seawall.monitor.AlertKind.REDIS_MEMORY;
import static io.seawall.monitor.AlertKind.SOURCE_FAILING;
import static io.seawall.monitor.AlertKind.UNSENT_WRITES;

import io.seawall.Callers;
import io.seawall.FilterStats;
import io.seawall.FilterStats.State;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.SourceStatus;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Evaluates the alert rules on the state of a node and its caches, in rounds. Each round ends with
 * {@link #conditions}.
 */
public final class StateRules {
  private static final String REDIS = "Redis";
  private static final double MIB = 1 << 20;

  private final AlertPlan plan;
  private final NodeClock clock;
  private final RecentGrowth failovers = new RecentGrowth(60_000);
  private final RecentGrowth bans = new RecentGrowth(60_000);
  private List<AlertCondition> found = new ArrayList<>();

  /** Since when each condition of the last round, and of this one, has held. */
  private Map<String, Long> held = Map.of();

  private Map<String, Long> holding = new HashMap<>();

  public StateRules(AlertPlan plan, NodeClock clock) {
    this.plan = plan;
    this.clock = clock;
  }

  public void evaluate(NodeStatus node, boolean hiddenShardIsDown, boolean writesAreStuck) {
    String why = Objects.requireNonNullElse(node.lastRedisTrouble(), "no answer yet");
    if (writesAreStuck) {
      addIfSustained(
          AlertCondition.of(
              UNSENT_WRITES,
              REDIS,
              "Writes that wait: %d. The last error: %s.",
              node.unsentWrites(),
              why));
    }
    if (hiddenShardIsDown
        || node.redis() == RedisState.DOWN
        || node.redis() == RedisState.PARTLY_DOWN) {
      String which = node.redis() == RedisState.DOWN ? "No primary is" : "Not every primary is";
      addIfSustained(AlertCondition.of(REDIS_DOWN, REDIS, "%s in use: %s.", which, why));
    }
    long replaced = failovers.upTo(node.failovers(), clock.now());
    if (replaced >= plan.threshold(REDIS_FAILOVER)) {
      found.add(
          AlertCondition.of(
              REDIS_FAILOVER, REDIS, "Primaries replaced in the last minute: %d.", replaced));
    }
    long used = node.redisMemoryUsed();
    long limit = node.redisMemoryLimit();
    if (limit > 0 && used > plan.threshold(REDIS_MEMORY) * limit) {
      found.add(
          AlertCondition.of(
              REDIS_MEMORY, REDIS, "A primary uses %.0f of %.0f MiB.", used / MIB, limit / MIB));
    }
    for (SourceStatus source : node.sources()) {
      if (source.failing()) {
        addIfSustained(
            AlertCondition.of(
                SOURCE_FAILING, source.name(), "Loads fail or hang, so stale values are served."));
      }
    }
  }

  public void evaluate(Callers callers) {
    long banned = bans.upTo(callers.stats().automaticBans(), clock.now());
    if (banned >= plan.threshold(CALLER_BANNED)) {
      String who =
          callers.bans().stream()
              .filter(ban -> ban.automatic() && plan.includeKeys())
              .findFirst()
              .map(ban -> " The latest is " + ban.target() + ".")
              .orElse("");
      found.add(
          AlertCondition.of(
              CALLER_BANNED, "callers", "Callers banned in the last minute: %d.%s", banned, who));
    }
  }

  public void evaluate(String cache, FilterStats.State filter) {
    if (filter == State.SUSPENDED) {
      addIfSustained(
          AlertCondition.of(FILTER_IMPAIRED, cache, "It is suspended, and rejects no key."));
    } else if (filter == State.SATURATED) {
      addIfSustained(
          AlertCondition.of(
              FILTER_IMPAIRED, cache, "It is saturated, and lets too many keys pass."));
    }
  }

  public void evaluate(String cache, LargeValues.Size largest, Function<Object, String> names) {
    if (largest.bytes() > plan.threshold(BIG_VALUE)) {
      String key = plan.includeKeys() ? " Its key is " + names.apply(largest.key()) + "." : "";
      found.add(
          AlertCondition.of(
              BIG_VALUE, cache, "A value has %d KiB.%s", largest.bytes() / 1024, key));
    }
  }

  public List<AlertCondition> conditions() {
    List<AlertCondition> round = found;
    found = new ArrayList<>();
    held = holding;
    holding = new HashMap<>();
    return round;
  }

  /** For the alerts whose threshold is a number of seconds. */
  private void addIfSustained(AlertCondition condition) {
    long since = held.getOrDefault(condition.id(), clock.now());
    holding.put(condition.id(), since);
    if (clock.now() - since >= 1000 * plan.threshold(condition.kind())) {
      found.add(condition);
    }
  }
}
