package io.seawall.benchmarks;

/** What a column of a table holds. */
enum Metric {
  SPEED("Reads a second", true),
  ALLOCATION("Bytes allocated per read", false),
  REDIS_CPU("Redis CPU per read, microseconds", false);

  final String heading;
  final boolean higherIsBetter;

  Metric(String heading, boolean higherIsBetter) {
    this.heading = heading;
    this.higherIsBetter = higherIsBetter;
  }
}
