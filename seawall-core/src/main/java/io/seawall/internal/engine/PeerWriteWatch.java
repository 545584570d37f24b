package io.seawall.internal.engine;

import io.seawall.internal.entry.WriteListener;

/** Notices whether another node writes one key, from now until it is closed. */
final class PeerWriteWatch implements WriteListener, AutoCloseable {
  private final CacheComponents<?, ?> cache;
  private final long fingerprint;
  private volatile boolean written;

  PeerWriteWatch(CacheComponents<?, ?> cache, long fingerprint) {
    this.cache = cache;
    this.fingerprint = fingerprint;
    cache.peerListeners.add(this);
  }

  boolean isWritten() {
    return written;
  }

  @Override
  public void written(long key) {
    if (key == fingerprint) {
      written = true;
    }
  }

  @Override
  public void lostTrack() {
    written = true;
  }

  @Override
  public void close() {
    cache.peerListeners.remove(this);
  }
}
