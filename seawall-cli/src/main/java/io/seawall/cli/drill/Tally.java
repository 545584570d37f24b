package io.seawall.cli.drill;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Everything that is counted in one run. */
final class Tally {
  private static final long SLOW_READ_NANOS = Duration.ofSeconds(3).toNanos();

  final QueryMeter queries = new QueryMeter(System::nanoTime);
  private final ReadMeter reads = new ReadMeter();
  private final LongAdder absentRows = new LongAdder();
  private final LongAdder slowReads = new LongAdder();
  private final LongAdder errors = new LongAdder();
  private final LongAdder staleReads = new LongAdder();
  private final LongAdder excusedStaleReads = new LongAdder();
  private final AtomicReference<@Nullable String> firstError = new AtomicReference<>();
  private final LongAdder overtaken = new LongAdder();
  private final LongAdder repeated = new LongAdder();
  private final long refreshesBefore;
  private final long letThroughBefore;
  private volatile @Nullable Flood flood;

  /** The nodes keep these two counts themselves, from their start. */
  Tally(long refreshesBefore, long letThroughBefore) {
    this.refreshesBefore = refreshesBefore;
    this.letThroughBefore = letThroughBefore;
  }

  void overtakenQuery() {
    overtaken.increment();
  }

  void repeatedQuery() {
    repeated.increment();
  }

  void read(long nanos) {
    reads.add(nanos);
    if (nanos > SLOW_READ_NANOS) {
      slowReads.increment();
    }
    Flood beside = flood;
    if (beside != null) {
      beside.honestRead(nanos);
    }
  }

  void error(Exception failure) {
    errors.increment();
    firstError.compareAndSet(null, DrillException.reason(failure));
  }

  void staleRead(boolean excused) {
    staleReads.increment();
    if (excused) {
      excusedStaleReads.increment();
    }
  }

  void absentRow() {
    absentRows.increment();
  }

  Flood beginFlood() {
    Flood begun = new Flood(reads.percentileMillis(99));
    flood = begun;
    return begun;
  }

  Counts counts(long refreshes, long letThrough) {
    Flood beside = flood;
    return new Counts(
        queries.elapsedMillis(),
        reads.reads(),
        queries.queries(),
        queries.failed(),
        queries.overlapping(),
        queries.peak(),
        reads.percentileMillis(50),
        reads.percentileMillis(99),
        slowReads.sum(),
        errors.sum(),
        staleReads.sum(),
        excusedStaleReads.sum(),
        firstError.get(),
        beside == null ? null : beside.counts(absentRows.sum()),
        new ExplainedQueries(
            refreshes - refreshesBefore,
            letThrough - letThroughBefore,
            overtaken.sum(),
            repeated.sum()));
  }
}
