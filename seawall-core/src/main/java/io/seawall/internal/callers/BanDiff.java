package io.seawall.internal.callers;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How Redis differs from this node's ban records. A record counts as stored only once it has been
 * read back, so an outage, a lost write and a lost key are all repaired in the same way.
 */
final class BanDiff {
  private final Set<BanRecord> unsentManual = new LinkedHashSet<>();
  private final Set<BanRecord> unsentAutomatic = new LinkedHashSet<>();
  private final Set<BanRecord> obsolete = new HashSet<>();

  synchronized void added(BanRecord record) {
    unsentOfKind(record).add(record);
  }

  synchronized void readBack(BanRecord record) {
    unsentOfKind(record).remove(record);
  }

  synchronized void dropped(BanRecord record) {
    if (!unsentOfKind(record).remove(record)) {
      obsolete.add(record);
    }
  }

  synchronized void removed(Collection<BanRecord> records) {
    records.forEach(obsolete::remove);
  }

  /** Assumes that Redis has none of these records, and nothing else. */
  synchronized void reset(Stream<BanRecord> held) {
    obsolete.clear();
    held.forEach(this::added);
  }

  synchronized List<BanRecord> toRemove(int max) {
    return obsolete.stream().limit(max).toList();
  }

  /** The manual ones first. */
  synchronized List<BanRecord> toAdd(int max) {
    return Stream.concat(unsentManual.stream(), unsentAutomatic.stream()).limit(max).toList();
  }

  synchronized int unsent() {
    return unsentManual.size() + unsentAutomatic.size();
  }

  private Set<BanRecord> unsentOfKind(BanRecord record) {
    return record.isAutomatic() ? unsentAutomatic : unsentManual;
  }
}
