package io.seawall.internal.monitor;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.Alert;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns conditions into alerts that fire once and resolve once.
 *
 * <p>Every node evaluates the rules itself, and adds the conditions that it finds to an expiring
 * set in Redis. The node that adds a condition first sends the alert, and the node that sees it
 * expire sends the resolution. So there is no leader to elect or lose. Without Redis, each node
 * sends its own alerts.
 */
public final class Alerts {
  /** An alert ends when no node has found its condition for this long. */
  private static final long QUIET_MILLIS = 30_000;

  private static final int ENDED_KEPT = 20;

  /**
   * After an outage every member of the set has expired. The nodes get this long to renew those
   * that hold.
   */
  private static final long RENEWAL_MILLIS = 5_000;

  /** Which node has sent an alert, and so which will send its resolution. */
  private enum Owner {
    NONE,
    ANOTHER_NODE,
    THIS_NODE_FOR_ALL,
    THIS_NODE_ALONE
  }

  private static final class ActiveAlert {
    final long since;
    AlertCondition condition;
    long endsAt;

    /** Whether the last round found its condition. */
    boolean holds;

    Owner owner = Owner.NONE;

    /** Until when the shared set is known to contain it. */
    long sharedUntil = Lifetime.NEVER;

    ActiveAlert(AlertCondition condition, long since) {
      this.condition = condition;
      this.since = since;
    }

    long quietFor(long now) {
      return holds ? 0 : now - (endsAt - QUIET_MILLIS);
    }
  }

  private final @Nullable ExpiringSet shared;
  private final Consumer<Alert> dispatcher;
  private final NodeClock clock;
  private final Map<String, ActiveAlert> firing = new LinkedHashMap<>();
  private final Deque<ActiveAlert> ended = new ArrayDeque<>();

  /**
   * The next update of the set: conditions to add, and to remove because their resolution has been
   * sent.
   */
  private final Map<String, Long> pending = new LinkedHashMap<>();

  private long updatedAt;
  private long failedAt = Lifetime.NEVER;

  public Alerts(@Nullable ExpiringSet shared, Consumer<Alert> dispatcher, NodeClock clock) {
    this.shared = shared;
    this.dispatcher = dispatcher;
    this.clock = clock;
  }

  /** Takes everything that is wrong right now. Only one thread calls this. */
  public void update(List<AlertCondition> conditions) {
    long now = clock.now();
    record(conditions, now);
    if (pending.isEmpty() && now - updatedAt < StatsDelta.MILLIS) {
      return;
    }
    updatedAt = now;
    ExpiringSet.View view =
        shared == null ? null : shared.update(pending, now - failedAt > RENEWAL_MILLIS);
    if (view == null) {
      failedAt = now;
      fireLocally();
    } else {
      applySharedView(view, now);
    }
  }

  /** Those that fire, then those that have ended, the newest first. */
  public synchronized List<Alert> list() {
    long now = clock.now();
    List<Alert> alerts = new ArrayList<>();
    firing
        .values()
        .forEach(it -> alerts.add(0, it.condition.toAlert(true, now - it.since, it.quietFor(now))));
    ended.forEach(it -> alerts.add(it.condition.toAlert(false, now - it.endsAt, it.quietFor(now))));
    return alerts;
  }

  private synchronized void record(List<AlertCondition> conditions, long now) {
    firing.values().forEach(alert -> alert.holds = false);
    firing.values().stream().filter(alert -> now >= alert.endsAt).toList().forEach(this::end);
    for (AlertCondition condition : conditions) {
      ActiveAlert alert =
          firing.computeIfAbsent(condition.id(), id -> new ActiveAlert(condition, now));
      alert.condition = condition;
      alert.holds = true;
      alert.endsAt = now + QUIET_MILLIS;
      if (alert.owner != Owner.THIS_NODE_ALONE) {
        pending.put(condition.id(), alert.endsAt);
      }
    }
  }

  private void end(ActiveAlert alert) {
    firing.remove(alert.condition.id());
    pending.remove(alert.condition.id());
    ended.addFirst(alert);
    if (ended.size() > ENDED_KEPT) {
      ended.removeLast();
    }
    boolean redisIsDown = failedAt == updatedAt;
    if (alert.owner == Owner.THIS_NODE_FOR_ALL && redisIsDown) {
      pending.put(alert.condition.id(), Lifetime.NEVER);
    } else if (alert.owner != Owner.THIS_NODE_ALONE) {
      return;
    }
    dispatcher.accept(alert.condition.toAlert(false, 0, QUIET_MILLIS));
  }

  private synchronized void fireLocally() {
    for (ActiveAlert alert : firing.values()) {
      if (alert.owner == Owner.NONE) {
        pending.remove(alert.condition.id());
        fire(alert, Owner.THIS_NODE_ALONE);
      }
    }
  }

  private synchronized void applySharedView(ExpiringSet.View view, long now) {
    pending.clear();
    view.expired().stream()
        .map(AlertCondition::named)
        .filter(Objects::nonNull)
        .forEach(resolved -> dispatcher.accept(resolved.toAlert(false, 0, QUIET_MILLIS)));
    firing.forEach(
        (id, alert) -> {
          // If it was gone before its expiry, Redis lost it, and no node sent a resolution.
          if (view.added().contains(id) && now >= alert.sharedUntil) {
            fire(alert, Owner.THIS_NODE_FOR_ALL);
          } else if (alert.owner == Owner.NONE) {
            alert.owner = Owner.ANOTHER_NODE;
          }
          Long until = view.members().get(id);
          if (until != null) {
            alert.sharedUntil = until;
          } else if (alert.owner != Owner.THIS_NODE_ALONE && alert.endsAt - now > RENEWAL_MILLIS) {
            pending.put(id, alert.endsAt);
          }
        });
  }

  private void fire(ActiveAlert alert, Owner owner) {
    alert.owner = owner;
    dispatcher.accept(alert.condition.toAlert(true, 0, 0));
  }
}
