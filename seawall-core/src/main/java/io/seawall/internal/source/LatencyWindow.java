package io.seawall.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sums up the loads that ended during one round of an {@link AdaptiveLimit}.
 *
 * <p>Latencies are kept as logarithms, so a difference is a ratio. Each is taken relative to its
 * cache's usual cost, so nothing changes when traffic moves from a cheap cache to an expensive one.
 * The round's result is the lower quartile: congestion slows the cheap loads too, and unlike the
 * mean, their latency does not depend on how many expensive ones happened to end.
 */
final class LatencyWindow {
  /** A logarithm and its standard error. Only the difference of two levels has a meaning. */
  record Level(double value, double error) {}

  /** A failure counts as a load this much slower than usual, however soon it came. */
  private static final double FAILURE_PENALTY = Math.log(8);

  private final List<CacheCost> caches = new ArrayList<>();
  private int successes;
  private int failures;

  /** The last successes. More would add little precision, and take longer to sort. */
  private final double[] latest = new double[512];

  private double successSum;
  private double successNanos;

  /** The mean of the successes in the last round that had any. */
  private double usual;

  void addSuccess(CacheCost cache, long nanos) {
    double latency = Math.log((double) Math.max(1, nanos));
    if (Double.isNaN(cache.cost)) {
      cache.cost = latency - usual;
    }
    if (cache.count++ == 0) {
      caches.add(cache);
    }
    double relative = latency - cache.cost;
    cache.sum += relative;
    latest[successes++ % latest.length] = relative;
    successSum += relative;
    successNanos += (double) nanos;
  }

  void addFailure() {
    failures++;
  }

  int count() {
    return successes + failures;
  }

  boolean mostlyFailed() {
    return failures > successes;
  }

  /**
   * The lower quartile, raised by the share of failures. The quartile's error is half the distance
   * between the loads that rank one standard deviation below and above it. It needs one success.
   */
  Level level() {
    double[] sorted = Arrays.copyOf(latest, Math.min(successes, latest.length));
    Arrays.sort(sorted);
    int rank = sorted.length / 4;
    int spread = (int) Math.ceil(Math.sqrt(sorted.length * 0.25 * 0.75));
    double below = sorted[Math.max(0, rank - spread)];
    double above = sorted[Math.min(sorted.length - 1, rank + spread)];
    double failed = (double) failures / count();
    double failedError = Math.sqrt(failed * (1 - failed) / count());
    return new Level(
        sorted[rank] + FAILURE_PENALTY * failed,
        Math.hypot((above - below) / 2, FAILURE_PENALTY * failedError));
  }

  double meanNanos() {
    return successNanos / Math.max(1, successes);
  }

  /**
   * Begins the next round. A cache's cost learns only from how it differed from the other caches,
   * so a source that slows down for all of them is never mistaken for a change of cost.
   */
  void reset() {
    if (successes > 0) {
      usual = successSum / successes;
    }
    for (CacheCost cache : caches) {
      cache.cost += (cache.sum / cache.count - usual) / 2;
      cache.sum = 0;
      cache.count = 0;
    }
    caches.clear();
    successes = 0;
    failures = 0;
    successSum = 0;
    successNanos = 0;
  }
}
