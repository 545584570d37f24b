package io.seawall.internal.event;

import io.seawall.Lookup;

/** Receives the reads of one cache. Its methods run on the read path, so they must not block. */
public interface ReadListener {
  /** A fresh local entry answered the read. No other event follows. It must not allocate. */
  void onLocalHit(Object identity, boolean absent);

  /**
   * The key has no row, so no tier was asked. No other event follows.
   *
   * @param invalid true if the key check rejected it, and false if the filter did
   */
  void onRejectedKey(boolean invalid);

  /** The caller of any other read gets this answer. */
  void onAnswer(Lookup<?> answer);

  /** The listener for a read that starts on this thread, and may end on another. */
  default ReadListener forCurrentThread() {
    return this;
  }
}
