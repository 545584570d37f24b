package io.seawall.internal.callers;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.seawall.internal.callers.CallerRules.AbsentLimit;
import io.seawall.internal.callers.CallerRules.RateLimit;
import io.seawall.internal.callers.UsageReport.Use;
import io.seawall.internal.time.NodeClock;
import org.jspecify.annotations.Nullable;

/**
 * One caller's recent use of the whole fleet, and the part of it that this node has yet to report.
 * {@link UsageTable} holds this object's lock around every call.
 */
final class ClientUsage {
  /** The queues in which callers wait to be reported, from the least urgent. */
  enum Priority {
    NONE,
    LIGHT,
    HEAVY
  }

  final Long id;
  Priority priority = Priority.NONE;

  private final CallerRules rules;
  private final @Nullable Bucket bucket;
  private long windowStart = -NodeClock.FOREVER;
  private long reads;
  private long absent;
  private long spent;
  private long unreportedRequests;
  private long unreportedReads;
  private long unreportedAbsent;

  ClientUsage(Long id, CallerRules rules, @Nullable Bucket bucket) {
    this.id = id;
    this.rules = rules;
    this.bucket = bucket;
  }

  /** Zero if the request may go ahead, else the nanoseconds until one may. */
  long request() {
    RateLimit limit = rules.rateLimit();
    if (bucket == null || limit == null) {
      return 0;
    }
    ConsumptionProbe probe = bucket.tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      spent = limit.requests() + 1L;
      return Math.max(1, probe.getNanosToWaitForRefill());
    }
    spent = limit.requests() - probe.getRemainingTokens();
    unreportedRequests++;
    return 0;
  }

  void read(boolean wasAbsent, long now) {
    int count = wasAbsent ? 1 : 0;
    countReads(1, count, now);
    unreportedReads++;
    unreportedAbsent += count;
  }

  /**
   * Adds what another node has seen. The bucket may become negative, and the caller then waits for
   * it to refill.
   */
  void charge(Use use, long now) {
    RateLimit limit = rules.rateLimit();
    if (bucket != null && limit != null && use.requests() > 0) {
      bucket.consumeIgnoringRateLimits(Math.min(use.requests(), 2L * limit.requests()));
      spent = limit.requests() - bucket.getAvailableTokens();
    }
    countReads(Math.max(0, use.reads()), Math.max(0, use.absent()), now);
  }

  Use takeUnreported() {
    Use use = new Use(id, cap(unreportedRequests), cap(unreportedReads), cap(unreportedAbsent));
    unreportedRequests = 0;
    unreportedReads = 0;
    unreportedAbsent = 0;
    return use;
  }

  boolean hasUnreported() {
    return unreportedRequests + unreportedReads > 0;
  }

  /** Whether the caller is more than halfway to a limit. A single request never is. */
  boolean isHeavy() {
    RateLimit rate = rules.rateLimit();
    AbsentLimit misses = rules.absentLimit();
    return (rate != null && isOverHalf(Math.max(spent, unreportedRequests), rate.requests()))
        || (misses != null && isOverHalf(absent, misses.reads()));
  }

  boolean readsMostlyAbsent() {
    AbsentLimit limit = rules.absentLimit();
    return limit != null && absent >= limit.reads() && (double) absent / reads > limit.share();
  }

  /** Makes the next read begin a new window, and tells when the old one began. */
  long closeWindow() {
    long start = windowStart;
    windowStart = -NodeClock.FOREVER;
    return start;
  }

  private void countReads(int all, int ofAbsent, long now) {
    AbsentLimit limit = rules.absentLimit();
    if (limit == null || all == 0) {
      return;
    }
    if (now - limit.window() >= windowStart) {
      windowStart = now;
      reads = 0;
      absent = 0;
    }
    reads += all;
    absent += ofAbsent;
  }

  private static boolean isOverHalf(long count, int limit) {
    return count > Math.max(1, limit / 2);
  }

  private static int cap(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
