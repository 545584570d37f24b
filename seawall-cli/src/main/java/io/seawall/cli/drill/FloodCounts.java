package io.seawall.cli.drill;

/**
 * What was counted of a flood of absent keys, and what it did to the honest callers' times.
 *
 * @param reads refused ones included
 * @param errors reads that threw, or returned a row
 * @param honestP99Ratio the honest callers' p99 during the flood, divided by that before it
 */
public record FloodCounts(
    long elapsedMillis,
    long reads,
    long refused,
    long queries,
    long errors,
    double p99Millis,
    double honestP99BeforeMillis,
    double honestP99DuringMillis,
    double honestP99Ratio) {}
