package io.seawall.internal.store.redis;

import org.jspecify.annotations.Nullable;

/**
 * What Redis held under a key.
 *
 * @param reached whether Redis answered at all
 * @param revision names the last value stored, or is zero
 * @param leased whether a load is under way that is worth waiting for
 * @param unreadable whether there were bytes, but damaged, foreign or of another shape
 */
public record ReadResult(
    boolean reached,
    long revision,
    boolean leased,
    @Nullable StoredValue slot,
    boolean unreadable) {
  public static final ReadResult UNREACHED = new ReadResult(false, 0, false, null, false);

  static final ReadResult NOTHING = new ReadResult(true, 0, false, null, false);
  static final ReadResult UNREADABLE = new ReadResult(true, 0, false, null, true);

  /** Without its slot, unless that belongs to the generation. */
  ReadResult in(long generation) {
    return slot == null || slot.generation() == generation
        ? this
        : new ReadResult(reached, revision, leased, null, false);
  }
}
