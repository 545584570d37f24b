package io.seawall.internal.monitor;

import io.seawall.internal.entry.Lifetime;
import java.time.Duration;

/**
 * Says how long another node may go without a report before it counts as lost. That depends on
 * whether the nodes know that somebody is watching, and on whether they could reach Redis.
 */
final class Silence {
  /** The time between a node's reports while nobody is watching. */
  static final long UNWATCHED_REPORT_MILLIS = 10_000;

  /** Enough for a node to learn of a watcher, or to reconnect, and then to report. */
  private static final long GRACE_MILLIS = 5_000;

  private long watchedSince;
  private long lastWatchedAt = Lifetime.NEVER;
  private volatile long redisFailedAt = Lifetime.NEVER;

  void onRedisFailure(long now) {
    redisFailedAt = now;
  }

  /** The longest silence that is no loss, for somebody who is watching now. */
  synchronized Duration allowed(long now) {
    if (now - lastWatchedAt > UNWATCHED_REPORT_MILLIS) {
      watchedSince = now;
    }
    lastWatchedAt = now;
    if (now - redisFailedAt < GRACE_MILLIS) {
      return Duration.ofMillis(Long.MAX_VALUE);
    }
    boolean knownToAll = now - watchedSince >= GRACE_MILLIS;
    return Duration.ofMillis(GRACE_MILLIS + (knownToAll ? 0 : UNWATCHED_REPORT_MILLIS));
  }
}
