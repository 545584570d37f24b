package io.seawall.internal.remote;

import org.jspecify.annotations.Nullable;

/**
 * What Redis held under a key.
 *
 * @param reached whether Redis answered at all
 * @param revision names the last value stored, or is zero
 * @param leased whether a load is under way that is worth waiting for
 * @param unreadable whether there were bytes, but damaged, foreign or of another shape
 */
public record Found(
    boolean reached, long revision, boolean leased, @Nullable Slot slot, boolean unreadable) {
  public static final Found UNREACHED = new Found(false, 0, false, null, false);

  static final Found NOTHING = new Found(true, 0, false, null, false);
  static final Found UNREADABLE = new Found(true, 0, false, null, true);

  /** Without its slot, unless that belongs to the generation. */
  Found in(long generation) {
    return slot == null || slot.generation() == generation
        ? this
        : new Found(reached, revision, leased, null, false);
  }
}
