package io.seawall.cli.drill;

import java.util.concurrent.TimeUnit;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/** Counts reads and how long they take. */
final class ReadMeter {
  private static final long LONGEST_NANOS = TimeUnit.HOURS.toNanos(1);

  private final Histogram nanos = new AtomicHistogram(LONGEST_NANOS, 3);

  void add(long readNanos) {
    nanos.recordValue(Math.min(readNanos, LONGEST_NANOS));
  }

  long reads() {
    return nanos.getTotalCount();
  }

  double percentileMillis(double percentile) {
    return nanos.getValueAtPercentile(percentile) / 1e6;
  }
}
