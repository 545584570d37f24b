package io.seawall;

import java.time.Duration;

/**
 * A cache's Bloom filter on this node. While there is none, its size, fill, rates and age are zero.
 *
 * @param state whether it turns keys away
 * @param bits its size
 * @param keys about how many keys it holds
 * @param fill the share of its bits that are set
 * @param expectedRate the share of absent keys that should get past it, given its keys
 * @param measuredRate the share that has lately
 * @param age the time since its scan began
 * @param rejections reads that it turned away
 * @param letThrough reads that it would have turned away, and let through to check itself
 * @param scans scans of the source that this node has begun
 */
public record FilterStats(
    State state,
    long bits,
    long keys,
    double fill,
    double expectedRate,
    double measuredRate,
    Duration age,
    long rejections,
    long letThrough,
    long scans) {

  /** Whether a filter turns keys away. Only {@link #READY} and {@link #SATURATED} ones do. */
  public enum State {
    /** It is being built or fetched, or is waiting to be. */
    BUILDING,
    /** It works as it should. */
    READY,
    /** It lets twice as many absent keys pass as it should, and will be rebuilt. */
    SATURATED,
    /** It missed a row, or the cache was cleared. It will be rebuilt. */
    SUSPENDED,
    /** This node cannot follow the change log, so it may not know of new rows. */
    OUT_OF_TOUCH
  }
}
