package io.seawall.internal.monitor;

import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The work of the monitor's thread. Once a second it exchanges the operator's overrides, checks the
 * alert rules and publishes the node's report. It may wait for Redis, because nothing waits for it.
 */
public final class MonitorTask {
  private static final long INTERVAL_MILLIS = 1_000;

  private final DefaultMonitor monitor;
  private final @Nullable Redis redis;
  private final BooleanSupplier writesAreStuck;
  private final IntSupplier failoverEpoch;
  private final NodeClock clock;
  private final StateRules rules;
  private final PeriodicTask measurement = new PeriodicTask();
  private volatile RedisHealth health = RedisHealth.UNKNOWN;
  private volatile long reportedAt = Lifetime.NEVER;
  private volatile boolean closed;
  private int seenFailoverEpoch;
  private long lastRun = Lifetime.NEVER;

  public MonitorTask(
      DefaultMonitor monitor,
      AlertPlan plan,
      @Nullable Redis redis,
      BooleanSupplier writesAreStuck,
      IntSupplier failoverEpoch,
      NodeClock clock) {
    this.monitor = monitor;
    this.redis = redis;
    this.writesAreStuck = writesAreStuck;
    this.failoverEpoch = failoverEpoch;
    this.clock = clock;
    rules = new StateRules(plan, clock);
  }

  public RedisHealth redisHealth() {
    return health;
  }

  public void runIfDue() {
    long now = clock.now();
    if (now - lastRun < INTERVAL_MILLIS) {
      return;
    }
    lastRun = now;
    int epoch = failoverEpoch.getAsInt();
    if (seenFailoverEpoch != epoch) {
      seenFailoverEpoch = epoch;
      monitor.overrides.resendAll();
    }
    if (!monitor.overrides.exchange()) {
      monitor.silence.onRedisFailure(clock.now());
    }
    monitor.monitors().forEach(monitor::applyBypass);
    measureIfDue();
    monitor.alerts.update(conditions());
    if (monitor.reports != null
        && now >= INTERVAL_MILLIS
        && (monitor.overrides.isWatched() || now - reportedAt >= Silence.UNWATCHED_REPORT_MILLIS)
        && !closed
        && monitor.reports.publish(monitor::reportForOthers)) {
      reportedAt = now;
    }
    Optional.ofNullable(monitor.registry()).ifPresent(Registry::renew);
  }

  /** All that a node does which only writes: it needs Redis's free memory for its tombstones. */
  public void measureIfDue() {
    if (redis != null) {
      measurement.runEvery(
          health.allAnswered() ? StatsDelta.MILLIS : INTERVAL_MILLIS,
          clock.now(),
          () ->
              RedisHealth.of(redis, monitor.keys, clock).thenAccept(measured -> health = measured));
    }
  }

  public void close() {
    closed = true;
    if (monitor.reports != null && reportedAt != Lifetime.NEVER) {
      monitor.reports.withdraw();
    }
    Optional.ofNullable(monitor.registry()).ifPresent(Registry::close);
  }

  private List<AlertCondition> conditions() {
    List<AlertCondition> conditions = new ArrayList<>();
    boolean hiddenShardIsDown = redis != null && redis.mayHideShards() && !health.allAnswered();
    rules.evaluate(monitor.status.get(), hiddenShardIsDown, writesAreStuck.getAsBoolean());
    if (monitor.callers != null) {
      rules.evaluate(monitor.callers);
    }
    monitor.monitors().forEach(cache -> conditions.addAll(cache.evaluate(rules)));
    conditions.addAll(rules.conditions());
    return conditions;
  }
}
