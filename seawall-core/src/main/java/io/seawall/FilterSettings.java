package io.seawall;

import io.seawall.internal.filter.FilterRules;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The settings of a cache's Bloom filter.
 *
 * <p>A scan that fails, or stands still for ten minutes, is thrown away. A scan waits until {@link
 * CacheBuilder#sourceLag} has passed since the last write before it, so that a lagging replica
 * cannot hide a row. While the old filter works, scans that nobody asked for take at most a tenth
 * of the time.
 */
public final class FilterSettings {
  private final long expectedKeys;
  private double rate = 0.01;
  private long rebuildEvery = Duration.ofDays(1).toMillis();
  private long minRebuildInterval = Duration.ofMinutes(1).toMillis();

  FilterSettings(long expectedKeys) {
    Rules.require(expectedKeys > 0, "expectedKeys", "at least 1", expectedKeys);
    this.expectedKeys = expectedKeys;
  }

  /** The share of absent keys that may get past the filter. The default is 0.01. */
  public FilterSettings falsePositiveRate(double share) {
    Rules.require(share >= 1e-6 && share <= 0.5, "falsePositiveRate", "from 1e-6 to 0.5", share);
    rate = share;
    return this;
  }

  /** The age at which the filter is rebuilt, which drops deleted rows. The default is a day. */
  public FilterSettings rebuildEvery(Duration age) {
    rebuildEvery = Rules.positiveMillis("rebuildEvery", age);
    return this;
  }

  /** The least time between scans that nobody asked for. The default is a minute. */
  public FilterSettings minRebuildInterval(Duration time) {
    minRebuildInterval = Rules.millis("minRebuildInterval", time);
    return this;
  }

  FilterRules toRules(Supplier<LongStream> fingerprints) {
    return new FilterRules(expectedKeys, rate, rebuildEvery, minRebuildInterval, fingerprints);
  }
}
