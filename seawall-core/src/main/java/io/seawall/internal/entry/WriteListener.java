package io.seawall.internal.entry;

/** Hears of the writes to one cache, by this node and by the others, on any thread. */
public interface WriteListener {
  void written(long fingerprint);

  /**
   * Any key may have been written: the cache was cleared, or some writes will never be heard of.
   */
  void lostTrack();
}
