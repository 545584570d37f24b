package io.seawall.internal.engine;

import io.seawall.Callers;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.monitor.StateRules;
import io.seawall.internal.monitor.Symptom;
import io.seawall.internal.monitor.Vitals;
import io.seawall.internal.monitor.Window;
import java.util.ArrayList;
import java.util.List;

/**
 * The routine of the monitor's thread. Once a second it takes orders, judges the node and tells the
 * others. It may wait for Redis, because nothing waits for it.
 */
final class Rounds {
  private static final long ROUND_MILLIS = 1_000;
  private static final long UNWATCHED_REPORT_MILLIS = 10_000;

  private final Node node;
  private final Watchtower tower;
  private final StateRules rules;
  private volatile Vitals vitals = Vitals.UNKNOWN;
  private volatile long reportedAt = Lifetime.SETTLED;
  private long measuredAt = Lifetime.SETTLED;
  private long lastRound = Lifetime.SETTLED;

  Rounds(Node node, Watchtower tower) {
    this.node = node;
    this.tower = tower;
    rules = new StateRules(tower.settings.alerts(), node.clock);
  }

  Vitals vitals() {
    return vitals;
  }

  void makeIfDue() {
    long now = node.clock.now();
    if (now - lastRound < ROUND_MILLIS) {
      return;
    }
    lastRound = now;
    tower.orders.exchange();
    tower.watches().forEach(tower::obey);
    boolean watched = tower.orders.isWatched();
    if (node.link != null && now - measuredAt >= Window.MILLIS) {
      measuredAt = now;
      vitals = Vitals.of(node.link.shared.redis(), tower.keys, node.clock);
    }
    tower.alerts.update(symptoms());
    if (tower.reports != null
        && now >= ROUND_MILLIS
        && (watched || now - reportedAt >= UNWATCHED_REPORT_MILLIS)
        && !node.isClosed()
        && tower.reports.publish(tower::reportForOthers)) {
      reportedAt = now;
    }
  }

  void close() {
    if (tower.reports != null && reportedAt != Lifetime.SETTLED) {
      tower.reports.withdraw();
    }
  }

  private List<Symptom> symptoms() {
    List<Symptom> symptoms = new ArrayList<>();
    rules.judge(node.status());
    Callers callers = node.callers();
    if (callers != null) {
      rules.judge(callers);
    }
    tower.watches().forEach(watch -> watch.judge(rules, symptoms));
    symptoms.addAll(rules.symptoms());
    return symptoms;
  }
}
