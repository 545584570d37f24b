package io.seawall.internal.source;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the loads within their connection pool, so that a write never queues there behind more than
 * one of them. The limit is lifted while the loads are seen not to use the pool. Ticker thread
 * only.
 */
final class PoolLimit {
  /** Long enough for a load that uses the pool to have taken its connection. */
  private static final long OBSERVATION_MILLIS = 250;

  private final SourceLimits.@Nullable Pool pool;
  private long idleSince = Long.MAX_VALUE;
  private volatile boolean lifted;
  private volatile boolean exhausted;

  PoolLimit(SourceLimits.@Nullable Pool pool) {
    this.pool = pool;
  }

  int limit() {
    return pool == null || lifted ? SourceLimits.UNLIMITED : pool.size();
  }

  boolean isExhausted() {
    return exhausted;
  }

  void tick(long now, int running) {
    if (pool == null) {
      return;
    }
    int inUse = running == 0 ? 0 : inUse(pool);
    exhausted = inUse >= pool.size();
    boolean idleUnderLoad = running >= pool.size() && 2 * inUse < pool.size();
    idleSince = idleUnderLoad ? Math.min(idleSince, now) : Long.MAX_VALUE;
    if (exhausted || running == 0) {
      lifted = false;
    } else if (idleUnderLoad && now - idleSince >= OBSERVATION_MILLIS) {
      lifted = true;
    }
  }

  /** A pool that cannot tell counts as full. */
  private static int inUse(SourceLimits.Pool pool) {
    try {
      return pool.inUse().getAsInt();
    } catch (RuntimeException e) {
      return pool.size();
    }
  }
}
