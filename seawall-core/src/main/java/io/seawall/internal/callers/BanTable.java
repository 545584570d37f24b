package io.seawall.internal.callers;

import java.util.Collection;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The latest ban record of one kind on each target. Anyone may read it by target; all else needs
 * the lock of its {@link BanList}.
 */
final class BanTable {
  private final Map<ClientId, BanRecord> byTarget = new ConcurrentHashMap<>();
  private final NavigableSet<BanRecord> byEnd = new TreeSet<>();
  private final Consumer<BanRecord> onDrop;

  BanTable(Consumer<BanRecord> onDrop) {
    this.onDrop = onDrop;
  }

  @Nullable BanRecord get(ClientId target) {
    return byTarget.get(target);
  }

  Collection<BanRecord> all() {
    return byTarget.values();
  }

  /** Keeps the later of this record and the one held, and drops the other. */
  void merge(BanRecord record) {
    BanRecord held = byTarget.get(record.target());
    if (held == null || record.supersedes(held)) {
      byTarget.put(record.target(), record);
      byEnd.add(record);
      if (held != null) {
        byEnd.remove(held);
        onDrop.accept(held);
      }
    } else if (!record.equals(held)) {
      onDrop.accept(record);
    }
  }

  /** Drops records that end by {@code time}, the earliest first, until {@code keep} are left. */
  void trim(int keep, long time) {
    while (byEnd.size() > keep && byEnd.first().endsAt() <= time) {
      BanRecord first = byEnd.first();
      byEnd.remove(first);
      byTarget.remove(first.target());
      onDrop.accept(first);
    }
  }

  boolean hasBans(int atLeast, long now) {
    return byEnd.size() >= atLeast
        && all().stream().filter(record -> record.bansAt(now)).count() >= atLeast;
  }
}
