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
 * Turns symptoms into alerts that fire once and resolve once.
 *
 * <p>Every node judges for itself, and keeps what it finds pinned on a board in Redis. Whoever pins
 * a notice first announces the alert, and whoever sees it lapse announces the end. So there is no
 * leader to elect or lose. Without the board, a node speaks for itself.
 */
public final class Alerts {
  /** An alert ends when no node has found its condition for this long. */
  private static final long QUIET_MILLIS = 30_000;

  private static final int ENDED_KEPT = 20;

  /** After an outage all notices are overdue. The nodes get this long to renew those that hold. */
  private static final long RENEWAL_MILLIS = 5_000;

  /** Who has announced an alert, and so who will announce its end. */
  private enum Owner {
    NOBODY_YET,
    ANOTHER_NODE,
    THIS_NODE_FOR_ALL,
    THIS_NODE_ALONE
  }

  private static final class ActiveAlert {
    final long since;
    AlertCondition symptom;
    long endsAt;
    Owner voice = Owner.NOBODY_YET;

    /** Until when the board is known to have its notice. */
    long pinnedUntil = Lifetime.NEVER;

    ActiveAlert(AlertCondition symptom, long since) {
      this.symptom = symptom;
      this.since = since;
    }
  }

  private final @Nullable ExpiringSet board;
  private final Consumer<Alert> announcer;
  private final NodeClock clock;
  private final Map<String, ActiveAlert> firing = new LinkedHashMap<>();
  private final Deque<ActiveAlert> ended = new ArrayDeque<>();

  /** The next post: notices to pin, and to withdraw because their end has been announced. */
  private final Map<String, Long> notices = new LinkedHashMap<>();

  private long postedAt;
  private long failedAt = Lifetime.NEVER;

  public Alerts(@Nullable ExpiringSet board, Consumer<Alert> announcer, NodeClock clock) {
    this.board = board;
    this.announcer = announcer;
    this.clock = clock;
  }

  /** Takes everything that is wrong right now. Only one thread calls this. */
  public void update(List<AlertCondition> symptoms) {
    long now = clock.now();
    note(symptoms, now);
    if (notices.isEmpty() && now - postedAt < StatsDelta.MILLIS) {
      return;
    }
    postedAt = now;
    ExpiringSet.View view =
        board == null ? null : board.post(notices, now - failedAt > RENEWAL_MILLIS);
    if (view == null) {
      failedAt = now;
      speakAlone();
    } else {
      speakForAll(view, now);
    }
  }

  /** Those that fire, then those that have ended, the newest first. */
  public synchronized List<Alert> list() {
    long now = clock.now();
    List<Alert> alerts = new ArrayList<>();
    firing.values().forEach(it -> alerts.add(0, it.symptom.toAlert(true, now - it.since)));
    ended.forEach(it -> alerts.add(it.symptom.toAlert(false, now - it.endsAt)));
    return alerts;
  }

  private synchronized void note(List<AlertCondition> symptoms, long now) {
    firing.values().stream().filter(episode -> now >= episode.endsAt).toList().forEach(this::end);
    for (AlertCondition symptom : symptoms) {
      ActiveAlert episode =
          firing.computeIfAbsent(symptom.id(), id -> new ActiveAlert(symptom, now));
      episode.symptom = symptom;
      episode.endsAt = now + QUIET_MILLIS;
      if (episode.voice != Owner.THIS_NODE_ALONE) {
        notices.put(symptom.id(), episode.endsAt);
      }
    }
  }

  private void end(ActiveAlert episode) {
    firing.remove(episode.symptom.id());
    notices.remove(episode.symptom.id());
    ended.addFirst(episode);
    if (ended.size() > ENDED_KEPT) {
      ended.removeLast();
    }
    boolean boardIsAway = failedAt == postedAt;
    if (episode.voice == Owner.THIS_NODE_FOR_ALL && boardIsAway) {
      notices.put(episode.symptom.id(), Lifetime.NEVER);
    } else if (episode.voice != Owner.THIS_NODE_ALONE) {
      return;
    }
    announcer.accept(episode.symptom.toAlert(false, 0));
  }

  private synchronized void speakAlone() {
    for (ActiveAlert episode : firing.values()) {
      if (episode.voice == Owner.NOBODY_YET) {
        notices.remove(episode.symptom.id());
        announce(episode, Owner.THIS_NODE_ALONE);
      }
    }
  }

  private synchronized void speakForAll(ExpiringSet.View view, long now) {
    notices.clear();
    view.lapsed().stream()
        .map(AlertCondition::named)
        .filter(Objects::nonNull)
        .forEach(over -> announcer.accept(over.toAlert(false, 0)));
    firing.forEach(
        (id, episode) -> {
          // A notice that was gone before its time was lost by Redis, so nobody announced an end.
          if (view.added().contains(id) && now >= episode.pinnedUntil) {
            announce(episode, Owner.THIS_NODE_FOR_ALL);
          } else if (episode.voice == Owner.NOBODY_YET) {
            episode.voice = Owner.ANOTHER_NODE;
          }
          Long until = view.standing().get(id);
          if (until != null) {
            episode.pinnedUntil = until;
          } else if (episode.voice != Owner.THIS_NODE_ALONE
              && episode.endsAt - now > RENEWAL_MILLIS) {
            notices.put(id, episode.endsAt);
          }
        });
  }

  private void announce(ActiveAlert episode, Owner voice) {
    episode.voice = voice;
    announcer.accept(episode.symptom.toAlert(true, 0));
  }
}
