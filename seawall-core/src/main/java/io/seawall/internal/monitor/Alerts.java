package io.seawall.internal.monitor;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.model.NodeClock;
import io.seawall.monitor.Alert;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

  /** Who has announced an alert, and so who will announce its end. */
  private enum Voice {
    NOBODY_YET,
    ANOTHER_NODE,
    THIS_NODE_FOR_ALL,
    THIS_NODE_ALONE
  }

  private static final class Episode {
    final long since;
    Symptom symptom;
    long endsAt;
    Voice voice = Voice.NOBODY_YET;

    Episode(Symptom symptom, long since) {
      this.symptom = symptom;
      this.since = since;
    }
  }

  private final @Nullable Noticeboard board;
  private final Consumer<Alert> announcer;
  private final NodeClock clock;
  private final Map<String, Episode> firing = new LinkedHashMap<>();
  private final Deque<Episode> ended = new ArrayDeque<>();
  private long postedAt;
  private boolean boardAnswers;

  public Alerts(@Nullable Noticeboard board, Consumer<Alert> announcer, NodeClock clock) {
    this.board = board;
    this.announcer = announcer;
    this.clock = clock;
  }

  /** Takes everything that is wrong right now. Only one thread calls this. */
  public void update(List<Symptom> symptoms) {
    long now = clock.now();
    Map<String, Long> notices = note(symptoms, now);
    if (notices.isEmpty() && now - postedAt < Window.MILLIS) {
      return;
    }
    postedAt = now;
    announce(notices.keySet(), board == null ? null : board.post(notices));
  }

  /** Those that fire, then those that have ended, the newest first. */
  public synchronized List<Alert> list() {
    long now = clock.now();
    List<Alert> alerts = new ArrayList<>();
    firing.values().forEach(it -> alerts.add(0, it.symptom.toAlert(true, now - it.since)));
    ended.forEach(it -> alerts.add(it.symptom.toAlert(false, now - it.endsAt)));
    return alerts;
  }

  /** Gives the notices to pin. */
  private synchronized Map<String, Long> note(List<Symptom> symptoms, long now) {
    firing.values().stream().filter(episode -> now >= episode.endsAt).toList().forEach(this::end);
    Map<String, Long> notices = new LinkedHashMap<>();
    for (Symptom symptom : symptoms) {
      Episode episode = firing.computeIfAbsent(symptom.id(), id -> new Episode(symptom, now));
      episode.symptom = symptom;
      episode.endsAt = now + QUIET_MILLIS;
      if (episode.voice != Voice.THIS_NODE_ALONE) {
        notices.put(symptom.id(), episode.endsAt);
      }
    }
    return notices;
  }

  private void end(Episode episode) {
    firing.remove(episode.symptom.id());
    ended.addFirst(episode);
    if (ended.size() > ENDED_KEPT) {
      ended.removeLast();
    }
    if (episode.voice == Voice.THIS_NODE_ALONE
        || (episode.voice == Voice.THIS_NODE_FOR_ALL && !boardAnswers)) {
      announcer.accept(episode.symptom.toAlert(false, 0));
    }
  }

  private synchronized void announce(Set<String> posted, Noticeboard.@Nullable View answer) {
    boardAnswers = answer != null;
    if (answer != null) {
      answer.lapsed().stream()
          .map(Symptom::named)
          .filter(Objects::nonNull)
          .forEach(over -> announcer.accept(over.toAlert(false, 0)));
    }
    for (String id : posted) {
      Episode episode = requireNonNull(firing.get(id));
      if (answer == null ? episode.voice == Voice.NOBODY_YET : answer.added().contains(id)) {
        episode.voice = answer == null ? Voice.THIS_NODE_ALONE : Voice.THIS_NODE_FOR_ALL;
        announcer.accept(episode.symptom.toAlert(true, 0));
      } else if (episode.voice == Voice.NOBODY_YET) {
        episode.voice = Voice.ANOTHER_NODE;
      }
    }
  }
}
