package io.seawall.internal.engine;

import io.seawall.Callers;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.monitor.AlertCondition;
import io.seawall.internal.monitor.RedisHealth;
import io.seawall.internal.monitor.StateRules;
import io.seawall.internal.monitor.StatsDelta;
import java.util.ArrayList;
import java.util.List;

/**
 * The routine of the monitor's thread. Once a second it takes orders, judges the node and tells the
 * others. It may wait for Redis, because nothing waits for it.
 */
final class MonitorTask {
  private static final long ROUND_MILLIS = 1_000;
  private static final long UNWATCHED_REPORT_MILLIS = 10_000;

  private final Node node;
  private final DefaultMonitor tower;
  private final StateRules rules;
  private volatile RedisHealth vitals = RedisHealth.UNKNOWN;
  private volatile long reportedAt = Lifetime.NEVER;
  private final PeriodicTask measurement = new PeriodicTask();
  private int failoverEpoch;
  private long lastRound = Lifetime.NEVER;

  MonitorTask(Node node, DefaultMonitor tower) {
    this.node = node;
    this.tower = tower;
    rules = new StateRules(tower.settings.alerts(), node.clock);
  }

  RedisHealth vitals() {
    return vitals;
  }

  void makeIfDue() {
    long now = node.clock.now();
    if (now - lastRound < ROUND_MILLIS) {
      return;
    }
    lastRound = now;
    int takeoversNow = node.debts.failoverEpoch();
    if (failoverEpoch != takeoversNow) {
      failoverEpoch = takeoversNow;
      tower.orders.repeat();
    }
    tower.orders.exchange();
    tower.watches().forEach(tower::obey);
    RedisLifecycle link = node.link;
    if (link != null) {
      measurement.runEvery(
          vitals.allAnswered() ? StatsDelta.MILLIS : ROUND_MILLIS,
          now,
          () ->
              RedisHealth.of(link.shared.redis(), tower.keys, node.clock)
                  .thenAccept(it -> vitals = it));
    }
    tower.alerts.update(symptoms());
    if (tower.reports != null
        && now >= ROUND_MILLIS
        && (tower.orders.isWatched() || now - reportedAt >= UNWATCHED_REPORT_MILLIS)
        && !node.isClosed()
        && tower.reports.publish(tower::reportForOthers)) {
      reportedAt = now;
    }
    if (tower.registry != null) {
      tower.registry.renew();
    }
  }

  void close() {
    if (tower.reports != null && reportedAt != Lifetime.NEVER) {
      tower.reports.withdraw();
    }
    if (tower.registry != null) {
      tower.registry.close();
    }
  }

  private List<AlertCondition> symptoms() {
    List<AlertCondition> symptoms = new ArrayList<>();
    rules.judge(node.status(), node.behindProxy && !vitals.allAnswered());
    Callers callers = node.callers();
    if (callers != null) {
      rules.judge(callers);
    }
    tower.watches().forEach(watch -> watch.judge(rules, symptoms));
    symptoms.addAll(rules.symptoms());
    return symptoms;
  }
}
