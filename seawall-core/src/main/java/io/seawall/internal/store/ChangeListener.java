package io.seawall.internal.store;

import io.seawall.internal.entry.Invalidation;

/** Receives the writes of other nodes from the change log, on the link thread. */
public interface ChangeListener {
  void onChange(long cacheId, Invalidation invalidation);

  /**
   * A write of this node has replaced the store's record of an earlier one, which may not be in the
   * log yet. Unlike the other calls, this one comes on the thread that reads the store's replies.
   */
  void onReplacedWrite(long cacheId, long fingerprint, long writtenAt);

  /** This node has missed a part of the log, so any key of any cache may have been written. */
  void onLogGap();
}
