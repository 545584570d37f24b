package io.seawall.benchmarks.scale;

import java.time.Duration;

/**
 * How much is measured.
 *
 * @param shrink what every size is divided by
 * @param window how long a steady state is watched
 */
record Effort(int rounds, int shrink, Duration window) {
  static final Effort FULL = new Effort(3, 1, Duration.ofSeconds(5));
  static final Effort QUICK = new Effort(1, 5, Duration.ofSeconds(1));

  /** One short round gives times that a single pause of the machine can double. */
  boolean judgesTimes() {
    return rounds > 1;
  }
}
