package io.seawall.internal.local;

import io.seawall.internal.entry.Entry;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * An entry in this node's memory. It is one object with all that a hit needs, because a hit costs
 * little else than the cache lines that it touches.
 */
public final class LocalEntry<V> extends Entry<V> {
  /** A refresh that came to nothing is tried again after this time. */
  private static final long REFRESH_PAUSE_MILLIS = 100;

  private static final int MOST_TELLINGS_SAVED = 8;

  @SuppressWarnings("rawtypes")
  private static final AtomicLongFieldUpdater<LocalEntry> NEXT_REFRESH =
      AtomicLongFieldUpdater.newUpdater(LocalEntry.class, "nextRefresh");

  final Object identity;
  final Long fingerprint;

  /** Until then a hit needs no further thought. */
  volatile long fastPathUntil;

  /** The round whose telling was spent last. A lost update does no harm. */
  private long toldIn = Long.MIN_VALUE;

  private volatile long trustedUntil;
  private volatile long nextRefresh = Long.MIN_VALUE;

  LocalEntry(Object identity, long fingerprint, Entry<V> entry, long refreshAt, long trustedUntil) {
    super(entry, entry.lifetime());
    this.identity = identity;
    this.fingerprint = fingerprint;
    this.fastPathUntil = Math.min(refreshAt, trustedUntil);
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
   * Telling the eviction policy of a hit costs more than the hit. A copy may tell of a few, and of
   * one more for each round.
   */
  boolean shouldRecordAccess(long round) {
    if (toldIn >= round) {
      return false;
    }
    toldIn = Math.max(toldIn, round - MOST_TELLINGS_SAVED) + 1;
    return true;
  }

  /** Does nothing once the copy has been distrusted. */
  synchronized void trustUntil(long time, long refreshAt) {
    if (trustedUntil != Long.MIN_VALUE) {
      trustedUntil = time;
      fastPathUntil = Math.min(refreshAt, time);
    }
  }

  synchronized void distrust() {
    trustedUntil = Long.MIN_VALUE;
    fastPathUntil = Long.MIN_VALUE;
  }
}
