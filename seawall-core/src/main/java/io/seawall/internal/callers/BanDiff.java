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
final class BanDiff {
  private final Set<BanRecord> unsentManual = new LinkedHashSet<>();
  private final Set<BanRecord> unsentAutomatic = new LinkedHashSet<>();
  private final Set<BanRecord> obsolete = new HashSet<>();

  synchronized void made(BanRecord ruling) {
    unsentLike(ruling).add(ruling);
  }

  synchronized void readBack(BanRecord ruling) {
    unsentLike(ruling).remove(ruling);
  }

  synchronized void dropped(BanRecord ruling) {
    if (!unsentLike(ruling).remove(ruling)) {
      obsolete.add(ruling);
    }
  }

  synchronized void removed(Collection<BanRecord> rulings) {
    rulings.forEach(obsolete::remove);
  }

  /** Assumes that Redis has none of the rulings held, and nothing else. */
  synchronized void startOver(Stream<BanRecord> held) {
    obsolete.clear();
    held.forEach(this::made);
  }

  synchronized List<BanRecord> toRemove(int most) {
    return obsolete.stream().limit(most).toList();
  }

  /** The manual ones first. */
  synchronized List<BanRecord> toAdd(int most) {
    return Stream.concat(unsentManual.stream(), unsentAutomatic.stream()).limit(most).toList();
  }

  synchronized int unsent() {
    return unsentManual.size() + unsentAutomatic.size();
  }

  private Set<BanRecord> unsentLike(BanRecord ruling) {
    return ruling.isAutomatic() ? unsentAutomatic : unsentManual;
  }
}
