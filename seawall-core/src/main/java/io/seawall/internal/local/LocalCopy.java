package io.seawall.internal.local;

import io.seawall.internal.model.Entry;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * An entry in this node's memory. It is one object with all that a hit needs, because a hit costs
 * little else than the cache lines that it touches.
 */
public final class LocalCopy<V> extends Entry<V> {
  /** A refresh that came to nothing is tried again after this time. */
  private static final long REFRESH_PAUSE_MILLIS = 100;

  private static final int HITS_ALWAYS_TOLD = 8;
  private static final long TELLING_PAUSE_MILLIS = 100;

  @SuppressWarnings("rawtypes")
  private static final AtomicLongFieldUpdater<LocalCopy> NEXT_REFRESH =
      AtomicLongFieldUpdater.newUpdater(LocalCopy.class, "nextRefresh");

  final Object identity;
  final Long fingerprint;

  /** Until then a hit needs no further thought. */
  volatile long plainUntil;

  // What the eviction policy has heard of this copy's hits. A lost update does no harm.
  private int hitsTold;
  private long toldAt;

  private volatile long trustedUntil;
  private volatile long nextRefresh = Long.MIN_VALUE;

  LocalCopy(Object identity, long fingerprint, Entry<V> entry, long refreshAt, long trustedUntil) {
    super(entry, entry.lifetime());
 this.identity = identity;
    this.fingerprint = fingerprint;
    
    this.plainUntil = Math.min(refreshAt, trustedUntil);
    this.trustedUntil = trustedUntil;
  }

  

  /** False once the copy may only stand in for a failing source. */
  public boolean isTrusted(long now) {
    return now < trustedUntil;
  }

  /** True for one caller at a time. */
  public boolean takeTurnToRefresh(long now) {
    long next = nextRefresh;
    return now >= next && NEXT_REFRESH.compareAndSet(this, next, now + REFRESH_PAUSE_MILLIS);
  }

  /**
   * Telling the eviction policy of a hit costs more than the hit. It learns enough from the first
   * few, and then from one now and then.
   */
  boolean isWorthTelling(long now) {
    if (hitsTold >= HITS_ALWAYS_TOLD && now - toldAt < TELLING_PAUSE_MILLIS) {
      return false;
    }
    hitsTold = Math.min(hitsTold + 1, HITS_ALWAYS_TOLD);
    toldAt = now;
    return true;
  }

  void distrust() {
    trustedUntil = Long.MIN_VALUE;
    plainUntil = Long.MIN_VALUE;
  }
}
