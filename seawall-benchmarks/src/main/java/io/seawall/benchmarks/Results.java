package io.seawall.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The figures of a contest, one for each contender, metric and round. */
final class Results {
  private record Cell(Contender contender, Metric metric) {}

  private final Map<Cell, List<Double>> cells = new HashMap<>();

  void add(Contender contender, Map<Metric, Double> round) {
    round.forEach(
        (metric, figure) ->
            cells
                .computeIfAbsent(new Cell(contender, metric), cell -> new ArrayList<>())
                .add(figure));
  }

  /** Empty where the contender has no such figure. */
  Optional<Spread> find(Contender contender, Metric metric) {
    return Optional.ofNullable(cells.get(new Cell(contender, metric))).map(Spread::of);
  }

  double median(Contender contender, Metric metric) {
    return find(contender, metric)
        .orElseThrow(
            () -> new IllegalStateException(contender.name() + " has no figure for " + metric))
        .median();
  }
}
