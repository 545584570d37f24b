package io.seawall.internal.filter;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;

/**
 * Checks the filter against the source. A few rejected keys a second are loaded anyway. If one has
 * a row, it is a suspected false negative until its write reaches the filter, and a confirmed one
 * if that does not happen within the grace period.
 */
final class FalseNegativeDetector {
  private static final int SAMPLES_PER_SECOND = 20;
  private static final int MAX_SUSPECTED = 1_000;

  private final long graceMillis;
  private final AtomicInteger samplesLeft = new AtomicInteger();
  private final Map<Long, Long> deadlineByKey = new ConcurrentHashMap<>();
  private volatile long refillAt = Long.MIN_VALUE;

  FalseNegativeDetector(long graceMillis) {
    this.graceMillis = graceMillis;
  }

  /** Once a second's samples are used up this only reads, so a flood causes no contention. */
  boolean samplesRejection(long now) {
    if (now >= refillAt) {
      refill(now);
    }
    return samplesLeft.get() > 0 && samplesLeft.getAndDecrement() > 0;
  }

  void record(long fingerprint, long now) {
    if (deadlineByKey.size() < MAX_SUSPECTED) {
      deadlineByKey.putIfAbsent(fingerprint, now + graceMillis);
    }
  }

  /** Whether a suspected key is still missing from the filter after its grace period. */
  boolean hasConfirmedMiss(long now, LongPredicate known) {
    deadlineByKey.keySet().removeIf(known::test);
    return deadlineByKey.values().stream().anyMatch(deadline -> now >= deadline);
  }

  void reset() {
    deadlineByKey.clear();
  }

  private synchronized void refill(long now) {
    if (now >= refillAt) {
      samplesLeft.set(SAMPLES_PER_SECOND);
      refillAt = now + 1_000;
    }
  }
}
