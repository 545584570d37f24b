package io.seawall;

/**
 * What one cache has done on this node since it was built. Each key of each read counts as a local
 * hit, a Redis hit, a miss, an invalid key or one of the {@linkplain FilterStats#rejections
 * filter's rejections}.
 *
 * @param localHits reads answered from this node's memory
 * @param redisHits reads answered from Redis
 * @param misses reads that had to load, or to wait for a load
 * @param invalidKeys reads turned away by {@link CacheBuilder#validKeys}
 * @param loads calls of a loader
 * @param loadedKeys keys in those calls
 * @param absentKeys loaded keys that had no row
 * @param loadNanos time spent in loaders
 * @param loadFailures loads that threw
 * @param loadTimeouts loads that overran {@link CacheBuilder#loadTimeout}
 * @param loadsRejected reads for which the source was not asked, however they were then answered
 * @param refreshes loads begun to replace a value before callers had to wait for it
 * @param waits times that a read joined another caller's load on this node
 * @param leaseWaits times that this node waited for another node's load
 * @param staleAnswers reads answered with a stale value
 * @param fallbackAnswers reads answered by the fallback
 * @param unreadableEntries entries in Redis that were damaged, foreign or of another shape
 * @param unstorableValues values that were too large or could not be encoded
 * @param writes keys put or invalidated, and clears
 * @param localEntries copies in this node's memory now
 * @param flights keys being loaded or waited for now
 * @param absentMarkers how many of the local copies say "no such row"
 * @param evictions local copies that had to make room for others
 */
public record CacheStats(
    long localHits,
    long redisHits,
    long misses,
    long invalidKeys,
    long loads,
    long loadedKeys,
    long absentKeys,
    long loadNanos,
    long loadFailures,
    long loadTimeouts,
    long loadsRejected,
    long refreshes,
    long waits,
    long leaseWaits,
    long staleAnswers,
    long fallbackAnswers,
    long unreadableEntries,
    long unstorableValues,
    long writes,
    long localEntries,
    long flights,
    long absentMarkers,
    long evictions) {

  /** The share of hits among hits and misses, or 1 if there were none. */
  public double hitRate() {
    long hits = localHits + redisHits;
    return hits + misses == 0 ? 1 : (double) hits / (hits + misses);
  }
}
