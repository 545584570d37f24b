package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.ExplainedQueries;
import io.seawall.cli.drill.FloodCounts;
import io.seawall.cli.drill.StormResult;

/**
 * What is compared of one contender's run.
 *
 * @param slowReads those that took over 3 seconds
 * @param pace reads a second that were answered with their row
 * @param finished false if the run was cut off
 */
record Score(
    String contender,
    long queries,
    long errors,
    long staleReads,
    long slowReads,
    double pace,
    double p99Millis,
    int mostAtOnce,
    double slowestWriteMillis,
    boolean finished,
    ExplainedQueries explained) {

  /**
   * Of a flood only its own queries count. It lasts longer on a slower cache, whose honest callers
   * would be charged for the further rows that they read meanwhile.
   */
  static Score of(StormResult.Run run, double slowestWriteMillis) {
    Counts counts = run.counts();
    FloodCounts flood = counts.flood();
    return new Score(
        run.contender(),
        flood == null ? counts.queries() : flood.queries(),
        counts.errors() + (flood == null ? 0 : flood.errors()),
        counts.staleReads(),
        counts.slowReads(),
        1000.0 * (counts.reads() - counts.errors()) / Math.max(1, counts.elapsedMillis()),
        counts.p99Millis(),
        counts.peakConcurrentQueries(),
        slowestWriteMillis,
        run.promiseKept(),
        counts.explained());
  }

  long otherQueries() {
    return Math.max(0, queries - explained.total());
  }
}
