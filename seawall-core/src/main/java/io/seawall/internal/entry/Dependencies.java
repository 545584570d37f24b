package io.seawall.internal.entry;

import java.util.Collection;
import java.util.List;

/**
 * What an entry depends on besides its own key: its tags, and what its loader has read. A write of
 * any of them invalidates it.
 *
 * @param stamps what the store had for each target when the entry was stored; empty if it is not in
 *     the store
 * @param watches one for each target; empty until this node has checked them
 */
public record Dependencies(List<WriteTarget> targets, List<Long> stamps, List<Watch> watches) {
  /** How many tags and dependencies an entry may have. */
  public static final int MAX_GIVEN = 1_000;

  /** An entry with more targets is not stored. The cache of tags as a whole is one of them. */
  public static final int LIMIT = MAX_GIVEN + 1;

  public static Dependencies of(Collection<WriteTarget> targets) {
    return new Dependencies(List.copyOf(targets), List.of(), List.of());
  }

  /** Whether this node has heard of a write since it checked them. */
  public boolean areBroken() {
    for (int i = 0; i < watches.size(); i++) {
      if (watches.get(i).isBroken()) {
        return true;
      }
    }
    return false;
  }
}
