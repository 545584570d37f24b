package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;

/**
 * A view of the source from before the lease was taken, as a transaction has. The lease then proves
 * nothing about the time in between; the trace that a write leaves for {@code sourceLag} has to.
 *
 * @param watched whether its owner has listened for writes ever since, and leaves those keys out
 */
record SourceReadTime(long takenAt, CacheComponents<?, ?> cache, boolean watched) {
  /** Half of the shortest time for which Redis keeps a write's trace. */
  private static final long GREATEST_LOG_LAG_MILLIS = 500;

  /** Nodes agree on Redis's clock only this closely. */
  private static final long CLOCK_ERROR_MILLIS = 2;

  static SourceReadTime of(Transaction transaction, CacheComponents<?, ?> cache) {
    return new SourceReadTime(cache.clock.now() - transaction.age().toMillis(), cache, false);
  }

  /** Whether any write that the snapshot missed still has its trace, or has been heard of. */
  boolean isCheckable() {
    RedisLifecycle link = cache.node.link;
    return watched
        ? link == null
            || link.log.lag() < Math.max(GREATEST_LOG_LAG_MILLIS, cache.settings.sourceLag())
        : cache.clock.now() - takenAt < cache.settings.sourceLag();
  }

  /** Whether the write that settles at this time may have come after the snapshot. */
  boolean predatesWrite(long lagWindowEnd) {
    return takenAt - CLOCK_ERROR_MILLIS <= lagWindowEnd - cache.settings.sourceLag();
  }
}
