package io.seawall.benchmarks.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The figures of a contest, one for each contender, metric and round. */
public final class Results {
  private record Series(Contender contender, Metric metric) {}

  private final Map<Series, List<Double>> figures = new HashMap<>();

  public void add(Contender contender, Map<Metric, Double> round) {
    round.forEach(
        (metric, figure) ->
            figures
                .computeIfAbsent(new Series(contender, metric), series -> new ArrayList<>())
                .add(figure));
  }

  /** Empty where the contender has no such figure. */
  Optional<Spread> find(Contender contender, Metric metric) {
    return Optional.ofNullable(figures.get(new Series(contender, metric))).map(Spread::of);
  }

  List<Double> rounds(Contender contender, Metric metric) {
    List<Double> rounds = figures.get(new Series(contender, metric));
    if (rounds == null) {
      throw new IllegalStateException(contender.name() + " has no figure for " + metric);
    }
    return rounds;
  }

  /** Divides round by round, which cancels whatever slowed a whole round. */
  Spread ratio(Contender subject, Contender peer, Metric metric) {
    List<Double> above = rounds(subject, metric);
    List<Double> below = rounds(peer, metric);
    return Spread.of(
        IntStream.range(0, above.size()).mapToObj(n -> above.get(n) / below.get(n)).toList());
  }
}
