package io.seawall.cli.drill;

import java.time.Duration;

/**
 * How long the source takes over a query.
 *
 * @param queryTime for one key, on a source within its capacity
 * @param capacity the most queries at once that do not slow each other
 */
record QueryCost(Duration queryTime, int capacity) {
  /** Each further key of a bulk query adds this share of the query time. */
  private static final double FURTHER_KEY = 0.01;

  /** Above 1, so that throughput falls beyond the capacity: by half at four times as many. */
  private static final double THRASHING = 1.5;

  long millis(int keys, int queriesAtOnce) {
    double slowdown = Math.pow(Math.max(1, (double) queriesAtOnce / capacity), THRASHING);
    return Math.round(queryTime.toMillis() * (1 + FURTHER_KEY * (keys - 1)) * slowdown);
  }
}
