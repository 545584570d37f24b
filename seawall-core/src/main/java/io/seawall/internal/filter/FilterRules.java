package io.seawall.internal.filter;

import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * A filter's settings. Durations are in milliseconds.
 *
 * @param scan opens the fingerprints of all keys that have a row
 */
public record FilterRules(
    long expectedKeys,
    double rate,
    long rebuildEvery,
    long minRebuildInterval,
    Supplier<LongStream> scan) {
  /** Rejects a filter that cannot be built. */
  public FilterRules {
    if (!FilterSize.of(expectedKeys, rate).fitsInMemory()) {
      throw new IllegalArgumentException(
          ("A filter for %d keys at a rate of %s needs more than half of this JVM's heap. Lower"
                  + " expectedKeys, raise falsePositiveRate, or give the JVM more memory.")
              .formatted(expectedKeys, rate));
    }
  }
}
