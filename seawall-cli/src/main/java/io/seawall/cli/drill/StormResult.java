package io.seawall.cli.drill;

import java.util.List;

/** One storm's outcome on each contender. */
public record StormResult(String name, String story, String promise, List<Run> runs) {
  /**
   * One contender's part.
   *
   * @param judged whether a broken promise fails the drill
   */
  public record Run(
      String contender,
      boolean judged,
      boolean promiseKept,
      Counts counts,
      List<Check> checks,
      Timeline timeline) {}
}
