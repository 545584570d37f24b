package io.seawall.cli.drill;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Everything that is counted in one run. */
final class Tally {
  private static final long LONGEST_NANOS = TimeUnit.HOURS.toNanos(1);

  final QueryMeter queries = new QueryMeter(System::nanoTime);
  private final Histogram readNanos = new AtomicHistogram(LONGEST_NANOS, 3);
  private final LongAdder errors = new LongAdder();
  private final LongAdder staleReads = new LongAdder();
  private final AtomicReference<@Nullable String> firstError = new AtomicReference<>();

  void read(long nanos) {
    readNanos.recordValue(Math.min(nanos, LONGEST_NANOS));
  }

  void error(Exception failure) {
    errors.increment();
    firstError.compareAndSet(null, DrillException.reason(failure));
  }

  void staleRead() {
    staleReads.increment();
  }

  Counts counts() {
    return new Counts(
        queries.elapsedMillis(),
        readNanos.getTotalCount(),
        queries.queries(),
        queries.failed(),
        queries.overlapping(),
        queries.peak(),
        readNanos.getValueAtPercentile(50) / 1e6,
        readNanos.getValueAtPercentile(99) / 1e6,
        errors.sum(),
        staleReads.sum(),
        firstError.get());
  }
}
