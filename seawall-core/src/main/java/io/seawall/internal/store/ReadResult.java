package io.seawall.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * What the shared store held under a key.
 *
 * @param reached whether the store answered at all
 * @param revision identifies the last value stored, or is zero
 * @param leased whether a load is running that is worth waiting for
 * @param unreadable whether there were bytes, but damaged, foreign or with another schema hash
 * @param lease present if there was nothing, and the read has claimed the key
 */
public record ReadResult(
    boolean reached,
    long revision,
    boolean leased,
    @Nullable StoredValue value,
    boolean unreadable,
    @Nullable EarlyLease lease) {
  public ReadResult(
      boolean reached,
      long revision,
      boolean leased,
      @Nullable StoredValue value,
      boolean unreadable) {
    this(reached, revision, leased, value, unreadable, null);
  }

  public static final ReadResult UNREACHED = new ReadResult(false, 0, false, null, false);
  public static final ReadResult NOTHING = new ReadResult(true, 0, false, null, false);
  public static final ReadResult UNREADABLE = new ReadResult(true, 0, false, null, true);

  public void giveBackLease() {
    if (lease != null) {
      lease.giveBack();
    }
  }

  public ReadResult withoutValue() {
    return new ReadResult(reached, revision, leased, null, false);
  }

  public ReadResult with(StoredValue other) {
    return new ReadResult(reached, revision, leased, other, false);
  }

  /** Without its value, unless that belongs to the generation. */
  public ReadResult in(long generation) {
    return value == null || value.generation() == generation ? this : withoutValue();
  }
}
