package io.seawall.benchmarks.report;

import java.util.List;

/** The middle and the ends of some figures. */
public record Spread(double lowest, double median, double highest) {
  public static Spread of(List<Double> figures) {
    double[] sorted = figures.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    int last = sorted.length - 1;
    return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
  }
}
