package io.seawall.internal.monitor;

import io.seawall.CacheStats;

/**
 * What a cache did in a few seconds.
 *
 * @param absentLoads loaded keys that had no row
 * @param rejections reads that the key check or the filter rejected
 * @param waits reads that waited for another's load, here or on another node
 */
public record StatsDelta(
    double seconds,
    long hits,
    long misses,
    long loads,
    long absentLoads,
    long rejections,
    long waits) {
  public static final long MILLIS = 5_000;

  /** Everything from the node's start until {@code now}. */
  public static StatsDelta upTo(long now, CacheStats stats, long filtered) {
    return new StatsDelta(
        now / 1000.0,
        stats.localHits() + stats.redisHits(),
        stats.misses(),
        stats.loads(),
        stats.absentKeys(),
        stats.invalidKeys() + filtered,
        stats.waits() + stats.leaseWaits());
  }

  public StatsDelta minus(StatsDelta earlier) {
    return new StatsDelta(
        seconds - earlier.seconds,
        hits - earlier.hits,
        misses - earlier.misses,
        loads - earlier.loads,
        absentLoads - earlier.absentLoads,
        rejections - earlier.rejections,
        waits - earlier.waits);
  }

  public long admittedReads() {
    return hits + misses;
  }

  long absences() {
    return absentLoads + rejections;
  }

  double perSecond(long count) {
    return count / seconds;
  }
}
