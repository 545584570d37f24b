package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.report.Metric;
import java.util.EnumMap;
import java.util.Map;

/** One turn of one contender, as its worker and as Redis saw it. */
record Slice(Tally tally, Venue.Counts redis) {
  /**
   * The worker's side.
   *
   * @param compilerMillis the time that the JIT compiler took since the last slice ended
   */
  record Tally(long operations, long nanos, long queries, long allocated, long compilerMillis) {}

  double each(long count) {
    return (double) count / tally.operations();
  }

  Map<Metric, Double> figures(Place place) {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    figures.put(Metric.SPEED, 1e9 / each(tally.nanos()));
    figures.put(Metric.ALLOCATION, each(tally.allocated()));
    figures.put(Metric.REDIS_CPU, each(redis.cpuMicros()));
    figures.put(Metric.QUERIES, 1_000 * each(tally.queries()));
    if (place == Place.FAR) {
      // Rounded down, because all else in a call takes much less than one such trip.
      figures.put(Metric.ROUND_TRIPS, Math.floor(each(tally.nanos()) / (2e6 * place.oneWayMillis)));
    }
    return figures;
  }
}
