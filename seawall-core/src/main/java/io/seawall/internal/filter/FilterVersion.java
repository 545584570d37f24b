package io.seawall.internal.filter;

import io.seawall.internal.entry.LogPosition;
import java.util.concurrent.atomic.LongAdder;

/** A complete filter in this node's memory, with its measured false-positive rate. */
final class FilterVersion {
  /** Fewer false positives than this may be chance. */
  private static final int MIN_FALSE_POSITIVES = 100;

  /** Beyond this many absent keys, or twice the keys that it holds, older ones count half. */
  private static final int DECAY_THRESHOLD = 1_000_000;

  final BlockedBloomFilter bits;
  final long generation;
  final long scannedAt;
  final long scanMillis;
  final LongAdder negatives = new LongAdder();
  final LongAdder falsePositives = new LongAdder();
  private final long initialKeys;

  FilterVersion(
      BlockedBloomFilter bits, long generation, long scannedAt, long scanMillis, long keys) {
    this.bits = bits;
    this.generation = generation;
    this.scannedAt = scannedAt;
    this.scanMillis = scanMillis;
    initialKeys = keys - bits.added();
  }

  long keys() {
    return initialKeys + bits.added();
  }

  double expectedRate() {
    return bits.size.rateWith(keys());
  }

  double measuredRate() {
    long passed = falsePositives.sum();
    return passed == 0 ? 0 : (double) passed / (passed + negatives.sum());
  }

  boolean isOverfilled(double rate) {
    return expectedRate() >= 2 * rate;
  }

  /**
   * A scan costs as much as the table is large, so the loads that it would save must be in
   * proportion. Deleted rows are the usual cause of the excess.
   */
  boolean hasExcessFalsePositives(double rate) {
    return falsePositives.sum() >= Math.max(MIN_FALSE_POSITIVES, rate * keys())
        && measuredRate() >= 2 * rate;
  }

  void decayCounts() {
    if (negatives.sum() + falsePositives.sum() > Math.max(DECAY_THRESHOLD, 2 * keys())) {
      negatives.add(-negatives.sum() / 2);
      falsePositives.add(-falsePositives.sum() / 2);
    }
  }

  Manifest manifest(long now, LogPosition position) {
    return new Manifest(bits.size, generation, scannedAt, scanMillis, keys(), now, position);
  }
}
