package io.seawall.cli.drill;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Reads of random keys that have no row, counted apart from those of the honest callers. */
final class Flood {
  private final long startNanos = System.nanoTime();
  private final double honestP99BeforeMillis;
  private final ReadMeter honestReads = new ReadMeter();
  private final ReadMeter reads = new ReadMeter();
  private final LongAdder refused = new LongAdder();
  private final LongAdder errors = new LongAdder();

  Flood(double honestP99BeforeMillis) {
    this.honestP99BeforeMillis = honestP99BeforeMillis;
  }

  void read(Contender.Node node, String caller, long arrivalNanos) {
    // The key looks like a real one, so no check of its form would turn it away.
    String key = "product-" + ThreadLocalRandom.current().nextLong(1L << 32, Long.MAX_VALUE);
    try {
      ArrivalSchedule.checkStillWanted(arrivalNanos, System.nanoTime());
      if (!node.admit(caller)) {
        refused.increment();
      } else if (node.get(key) != null) {
        errors.increment();
      }
    } catch (Exception e) {
      errors.increment();
    }
    reads.add(System.nanoTime() - arrivalNanos);
  }

  long reads() {
    return reads.reads();
  }

  void honestRead(long nanos) {
    honestReads.add(nanos);
  }

  FloodCounts counts(long queries) {
    double honestP99Millis = honestReads.percentileMillis(99);
    return new FloodCounts(
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos),
        reads.reads(),
        refused.sum(),
        queries,
        errors.sum(),
        reads.percentileMillis(99),
        honestP99BeforeMillis,
        honestP99Millis,
        honestP99Millis / honestP99BeforeMillis);
  }
}
