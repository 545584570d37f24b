package io.seawall.internal.store;

import io.seawall.internal.entry.Invalidation;

/** Receives the writes of other nodes from the change log, on the link thread. */
public interface ChangeListener {
  void onChange(long cacheId, Invalidation invalidation);

  /** This node has missed a part of the log, so any key of any cache may have been written. */
  void onLogGap();
}
