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
  private final Chore measurement = new Chore();
  private int takeovers;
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
    int takeoversNow = node.debts.takeovers();
    if (takeovers != takeoversNow) {
      takeovers = takeoversNow;
      tower.orders.repeat();
    }
    tower.orders.exchange();
    tower.watches().forEach(tower::obey);
    RedisLink link = node.link;
    if (link != null) {
      measurement.runEvery(
          vitals.allAnswered() ? Window.MILLIS : ROUND_MILLIS,
          now,
          () ->
              Vitals.of(link.shared.redis(), tower.keys, node.clock).thenAccept(it -> vitals = it));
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
    if (tower.reports != null && reportedAt != Lifetime.SETTLED) {
      tower.reports.withdraw();
    }
    if (tower.registry != null) {
      tower.registry.close();
    }
  }

  private List<Symptom> symptoms() {
    List<Symptom> symptoms = new ArrayList<>();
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
