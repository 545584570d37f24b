package io.seawall.internal.entry;

/** Which entries of one cache are no longer valid. */
public sealed interface Invalidation {
  /** Whether the key with this fingerprint may be among them. */
  boolean covers(long fingerprint);

  /** One key was written. */
  record Key(long fingerprint) implements Invalidation {
    @Override
    public boolean covers(long other) {
      return other == fingerprint;
    }
  }

  /** Any key may have been written. */
  enum All implements Invalidation {
    /** The cache was cleared. */
    CLEARED,
    /**
     * This node has missed a part of the change log. Its entries may still serve as stale values.
     */
    LOG_GAP;

    @Override
    public boolean covers(long fingerprint) {
      return true;
    }
  }
}
