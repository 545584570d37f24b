package io.seawall.internal.filter;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;

/**
 * Checks the filter against the source. A few rejections a second are let through; a row that one
 * of them finds is a suspect until its insert is announced, or it is clear that nobody will.
 */
final class FalseNegativeDetector {
  private static final int LET_THROUGH_PER_SECOND = 20;
  private static final int MOST_SUSPECTS = 1_000;

  private final long graceMillis;
  private final AtomicInteger passes = new AtomicInteger();
  private final Map<Long, Long> suspects = new ConcurrentHashMap<>();
  private volatile long renewAt = Long.MIN_VALUE;

  FalseNegativeDetector(long graceMillis) {
    this.graceMillis = graceMillis;
  }

  /** Once a second's passes are used up this only reads, so a flood contends for nothing. */
  boolean letsThrough(long now) {
    if (now >= renewAt) {
      renew(now);
    }
    return passes.get() > 0 && passes.getAndDecrement() > 0;
  }

  void record(long fingerprint, long now) {
    if (suspects.size() < MOST_SUSPECTS) {
      suspects.putIfAbsent(fingerprint, now + graceMillis);
    }
  }

  /** Whether a suspect's time has run out with the filter still not knowing it. */
  boolean hasConfirmedMiss(long now, LongPredicate known) {
    suspects.keySet().removeIf(known::test);
    return suspects.values().stream().anyMatch(deadline -> now >= deadline);
  }

  void reset() {
    suspects.clear();
  }

  private synchronized void renew(long now) {
    if (now >= renewAt) {
      passes.set(LET_THROUGH_PER_SECOND);
      renewAt = now + 1_000;
    }
  }
}
