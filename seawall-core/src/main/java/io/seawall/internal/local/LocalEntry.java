package io.seawall.internal.local;

import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.KeyRef;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * An entry in this node's memory. It is one object with all that a hit needs, because a hit costs
 * little else than the cache lines that it touches.
 */
public final class LocalEntry<V> extends Entry<V> {
  /** A refresh that failed is tried again after this time. */
  private static final long REFRESH_PAUSE_MILLIS = 100;

  private static final int MAX_SAVED_REPORTS = 8;

  @SuppressWarnings("rawtypes")
  private static final AtomicLongFieldUpdater<LocalEntry> NEXT_REFRESH =
      AtomicLongFieldUpdater.newUpdater(LocalEntry.class, "nextRefresh");

  final Object identity;
  final Long fingerprint;
  final long heapBytes;

  /** Until then a hit needs no other check. */
  volatile long fastPathUntil;

  /** The last epoch in which a hit was reported to Caffeine. A lost update does no harm. */
  private long reportedIn = Long.MIN_VALUE;

  /**
   * A count of {@link Watches#breaks} at which its watches were whole. A lost update does no harm.
   */
  private int checkedAt = -1;

  private volatile long trustedUntil;
  private volatile long nextRefresh = Long.MIN_VALUE;

  LocalEntry(KeyRef<?> key, Entry<V> entry, long heapBytes, long refreshAt, long trustedUntil) {
    super(entry, entry.lifetime());
    identity = key.identity();
    fingerprint = key.fingerprint();
    this.heapBytes = heapBytes;
    this.fastPathUntil = Math.min(refreshAt, trustedUntil);
    this.trustedUntil = trustedUntil;
  }

  /** False once the entry may only serve as a stale value while the source fails. */
  public boolean isTrusted(long now) {
    return now < trustedUntil;
  }

  boolean dependenciesHold(int breaks) {
    if (checkedAt != breaks) {
      if (hasBrokenDependency()) {
        return false;
      }
      checkedAt = breaks;
    }
    return true;
  }

  /** True for one caller at a time. */
  public boolean tryStartRefresh(long now) {
    long next = nextRefresh;
    return now >= next && NEXT_REFRESH.compareAndSet(this, next, now + REFRESH_PAUSE_MILLIS);
  }

  /**
   * Reporting a hit to Caffeine costs more than the hit. So only the first 8 are reported, and one
   * more in each epoch.
   */
  boolean shouldRecordAccess(long epoch) {
    if (reportedIn >= epoch) {
      return false;
    }
    reportedIn = Math.max(reportedIn, epoch - MAX_SAVED_REPORTS) + 1;
    return true;
  }

  /** Does nothing once the entry has been distrusted. */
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
