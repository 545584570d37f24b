package io.seawall.benchmarks.report;

import java.util.List;

/**
 * What an event leaves behind.
 *
 * @param met whether it met all its targets
 */
public record Outcome(String markdown, boolean met, List<Chart.Bar> bars) {
  public static Outcome of(Contest<?> contest, Results results) {
    return new Outcome(
        Report.of(contest, results),
        contest.targets().stream().allMatch(target -> target.isMet(results)),
        Chart.bars(contest, results));
  }
}
