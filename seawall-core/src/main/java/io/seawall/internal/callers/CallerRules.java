package io.seawall.internal.callers;

import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The settings for callers, checked. Times are in milliseconds, and a null limit is off. */
public record CallerRules(
    Supplier<@Nullable String> identity,
    @Nullable RateLimit rateLimit,
    @Nullable AbsentLimit absentLimit,
    long firstBan,
    long longestBan,
    Set<ClientId> allowed,
    int ipv6Prefix,
    int trackedCallers) {
  private static final long MAX_REPORT_TTL = 10_000;

  /** A bucket of this many requests, which fills evenly over the period. */
  public record RateLimit(int requests, long period) {}

  /** The absent reads within one window that cause a ban, by number and by share of all reads. */
  public record AbsentLimit(int reads, double share, long window) {}

  /**
   * How late a report may still be charged. At most a period, because a node that catches up
   * charges all at once, and more than a period's use would make the bucket of a caller within its
   * limit negative.
   */
  long reportTtl() {
    return Math.min(MAX_REPORT_TTL, rateLimit == null ? Long.MAX_VALUE : rateLimit.period());
  }

  /** The length of a caller's nth automatic ban in a row. */
  long banTime(int strikes) {
    return (long) Math.min((double) longestBan, Math.scalb((double) firstBan, strikes - 1));
  }
}
