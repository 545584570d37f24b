package io.seawall.cli.drill;

import java.util.List;

/** One storm's outcome on each contender. */
public record StormResult(String name, String story, String promise, List<Run> runs) {
  /** One contender's part. */
  public record Run(
      String contender,
      boolean promiseKept,
      Counts counts,
      List<Check> checks,
      Timeline timeline) {}
}
