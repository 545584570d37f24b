package io.seawall.benchmarks.report;

/** What a column of a table holds. */
public enum Metric {
  SPEED("Operations a second", true),
  ALLOCATION("Bytes allocated for each", false),
  REDIS_CPU("Redis CPU for each, microseconds", false),
  REDIS_MEMORY("Redis memory for an entry, bytes", false),
  TIME("Time, microseconds", false),
  QUERIES("Database queries in 1,000", false),
  ROUND_TRIPS("Round trips waited for", false),
  FALSE_POSITIVES("False positives, %", false),
  BITS_PER_KEY("Bits per key", false),
  BUILD_TIME("Build, seconds", false),
  BUILD_HEAP("Heap to build, in filter sizes", false),
  FETCH_TIME("Fetch, seconds", false),
  FETCH_HEAP("Heap to fetch, in filter sizes", false);

  final String heading;
  final boolean higherIsBetter;

  Metric(String heading, boolean higherIsBetter) {
    this.heading = heading;
    this.higherIsBetter = higherIsBetter;
  }
}
