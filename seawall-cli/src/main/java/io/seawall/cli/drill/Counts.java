package io.seawall.cli.drill;

import org.jspecify.annotations.Nullable;

/**
 * What was counted while one storm ran on one contender.
 *
 * @param overlappingQueries those that began while another for the same key was under way
 * @param slowReads those that took over 3 seconds
 * @param errors reads that threw, or did not return their key's row
 * @param excusedStaleReads those of the stale reads that missed only other nodes' writes, during a
 *     fault of Redis or the recovery from it
 * @param flood null without one; its reads are in no other count, though its queries are
 */
public record Counts(
    long elapsedMillis,
    long reads,
    long queries,
    long failedQueries,
    long overlappingQueries,
    int peakConcurrentQueries,
    double p50Millis,
    double p99Millis,
    long slowReads,
    long errors,
    long staleReads,
    long excusedStaleReads,
    @Nullable String firstError,
    @Nullable FloodCounts flood,
    ExplainedQueries explained) {}
