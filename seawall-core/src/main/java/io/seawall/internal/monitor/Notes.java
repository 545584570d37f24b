package io.seawall.internal.monitor;

import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.Note;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest things that operators did on this node. */
final class Notes {
  private static final int KEPT = 20;
  private static final int MAX_LENGTH = 300;

  private record Dated(String text, long at) {}

  private final Deque<Dated> newestFirst = new ArrayDeque<>();
  private final NodeClock clock;

  Notes(NodeClock clock) {
    this.clock = clock;
  }

  synchronized void add(String text) {
    newestFirst.addFirst(
        new Dated(text.substring(0, Math.min(text.length(), MAX_LENGTH)), clock.now()));
    if (newestFirst.size() > KEPT) {
      newestFirst.removeLast();
    }
  }

  synchronized List<Note> list() {
    long now = clock.now();
    return newestFirst.stream()
        .map(note -> new Note(note.text(), Duration.ofMillis(now - note.at())))
        .toList();
  }
}
