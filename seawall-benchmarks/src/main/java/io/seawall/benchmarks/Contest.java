package io.seawall.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One table: contenders that are timed alike, and the targets that their figures must meet. */
record Contest(
    String title,
    int threads,
    Duration warmUp,
    List<Metric> columns,
    List<Contender> contenders,
    List<Target> targets) {

  /** The order of runs. Every other round is reversed, so a drifting machine favours nobody. */
  List<Contender> turns(int rounds) {
    List<Contender> order = new ArrayList<>(contenders);
    List<Contender> turns = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      turns.addAll(order);
      Collections.reverse(order);
    }
    return turns;
  }
}
