package io.seawall.benchmarks.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * One table: contenders that are timed alike, and the targets that their figures must meet.
 *
 * @param name what the command line calls it
 */
public record Contest<C extends Contender>(
    String name, String title, List<Metric> columns, List<C> contenders, List<Target> targets) {

  /** The order of turns. Every other round is reversed, so a drifting machine favours nobody. */
  public List<C> turns(int rounds) {
    List<C> order = new ArrayList<>(contenders);
    List<C> turns = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      turns.addAll(order);
      Collections.reverse(order);
    }
    return turns;
  }

  /** The contest among some of the contenders, with the targets that they can still decide. */
  public Contest<C> among(Predicate<Contender> chosen) {
    return new Contest<>(
        name,
        title,
        columns,
        contenders.stream().filter(chosen).toList(),
        targets.stream().flatMap(target -> target.among(chosen).stream()).toList());
  }
}
