package io.seawall.internal.callers;

import java.util.Collection;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The latest ruling of one kind on each target. Anyone may read it by target; all else needs the
 * lock of its {@link BanList}.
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

  /** Keeps the later of this ruling and the one held, and drops the other. */
  void merge(BanRecord ruling) {
    BanRecord held = byTarget.get(ruling.target());
    if (held == null || ruling.supersedes(held)) {
      byTarget.put(ruling.target(), ruling);
      byEnd.add(ruling);
      if (held != null) {
        byEnd.remove(held);
        onDrop.accept(held);
      }
    } else if (!ruling.equals(held)) {
      onDrop.accept(ruling);
    }
  }

  /** Drops rulings that end by {@code time}, the earliest first, until {@code keep} are left. */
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
        && all().stream().filter(ruling -> ruling.bansAt(now)).count() >= atLeast;
  }
}
