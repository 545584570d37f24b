package io.seawall.internal.entry;

import io.seawall.internal.time.NodeClock;

/**
 * An entry's deadlines, on the node's clock.
 *
 * @param expiresAt when it turns stale
 * @param keepUntil when it may no longer be used at all
 * @param skipsRefresh whether it is not refreshed ahead: it came from a lasting put, or it expires
 *     at the end of a write's lag window, as its successor would
 */
public record Lifetime(long storedAt, long expiresAt, long keepUntil, boolean skipsRefresh) {
  /** The time of something that never happened: before any time that a clock shows. */
  public static final long NEVER = -NodeClock.FOREVER;

  /** The same spans, counted from another time. */
  public Lifetime beginningAt(long time) {
    return new Lifetime(
        time, expiresAt + time - storedAt, keepUntil + time - storedAt, skipsRefresh);
  }

  /** This lifetime, cut short if the entry was read from the source within a write's lag window. */
  public Lifetime cappedByLagWindow(long readAt, long lagWindowEnd) {
    if (readAt >= lagWindowEnd) {
      return this;
    }
    return new Lifetime(
        storedAt,
        Math.min(expiresAt, lagWindowEnd),
        Math.min(keepUntil, lagWindowEnd),
        skipsRefresh || lagWindowEnd <= expiresAt);
  }
}
