package io.seawall.benchmarks;

/** What a column of a table holds. */
enum Metric {
  SPEED("Reads a second", true),
  ALLOCATION("Bytes allocated per read", false),
  REDIS_CPU("Redis CPU per read, microseconds", false),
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
