package io.seawall.internal.callers;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How Redis differs from this node's rulings. A ruling counts as stored only once it has been read
 * back, so an outage, a lost write and a lost key are all repaired in the same way.
 */
final class Backlog {
  private final Set<Ruling> unsentManual = new LinkedHashSet<>();
  private final Set<Ruling> unsentAutomatic = new LinkedHashSet<>();
  private final Set<Ruling> obsolete = new HashSet<>();

  synchronized void made(Ruling ruling) {
    unsentLike(ruling).add(ruling);
  }

  synchronized void readBack(Ruling ruling) {
    unsentLike(ruling).remove(ruling);
  }

  synchronized void dropped(Ruling ruling) {
    if (!unsentLike(ruling).remove(ruling)) {
      obsolete.add(ruling);
    }
  }

  synchronized void removed(Collection<Ruling> rulings) {
    rulings.forEach(obsolete::remove);
  }

  /** Assumes that Redis has none of the rulings held, and nothing else. */
  synchronized void startOver(Stream<Ruling> held) {
    obsolete.clear();
    held.forEach(this::made);
  }

  synchronized List<Ruling> toRemove(int most) {
    return obsolete.stream().limit(most).toList();
  }

  /** The manual ones first. */
  synchronized List<Ruling> toAdd(int most) {
    return Stream.concat(unsentManual.stream(), unsentAutomatic.stream()).limit(most).toList();
  }

  synchronized int unsent() {
    return unsentManual.size() + unsentAutomatic.size();
  }

  private Set<Ruling> unsentLike(Ruling ruling) {
    return ruling.isAutomatic() ? unsentAutomatic : unsentManual;
  }
}
