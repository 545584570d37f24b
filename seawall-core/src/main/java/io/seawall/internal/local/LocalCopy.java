package io.seawall.internal.local;

import io.seawall.internal.model.Entry;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/** An entry in this node's memory, with its own deadlines so that a hit needs no other state. */
public final class LocalCopy<V> {
  /** A refresh that came to nothing is tried again after this time. */
  private static final long REFRESH_PAUSE_MILLIS = 100;

  @SuppressWarnings("rawtypes")
  private static final AtomicLongFieldUpdater<LocalCopy> NEXT_REFRESH =
      AtomicLongFieldUpdater.newUpdater(LocalCopy.class, "nextRefresh");

  final Object identity;
  final Long fingerprint;

  /** Until then a hit needs no further thought. */
  volatile long plainUntil;

  /** The last tick in which the eviction policy heard of a hit. A lost update does no harm. */
  int touchedAt;

  private final Entry<V> entry;
  private volatile long trustedUntil;
  private volatile long nextRefresh = Long.MIN_VALUE;

  LocalCopy(Object identity, long fingerprint, Entry<V> entry, long refreshAt, long trustedUntil) {
    this.identity = identity;
    this.fingerprint = fingerprint;
    this.entry = entry;
    this.plainUntil = Math.min(refreshAt, trustedUntil);
    this.trustedUntil = trustedUntil;
  }

  public Entry<V> entry() {
    return entry;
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

  void distrust() {
    trustedUntil = Long.MIN_VALUE;
    plainUntil = Long.MIN_VALUE;
  }
}
