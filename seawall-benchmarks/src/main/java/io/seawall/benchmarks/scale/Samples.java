package io.seawall.benchmarks.scale;

import static io.seawall.benchmarks.report.Markdown.number;

import java.util.ArrayList;
import java.util.List;

/** Figures of one kind, which any thread may add to. */
final class Samples {
  private final List<Double> figures = new ArrayList<>();

  synchronized void add(double figure) {
    figures.add(figure);
  }

  synchronized int count() {
    return figures.size();
  }

  /** The lowest figure that this many percent of them do not exceed. */
  synchronized double percentile(int percent) {
    figures.sort(null);
    return figures.get(Math.max(0, (percent * figures.size() + 99) / 100 - 1));
  }

  double median() {
    return percentile(50);
  }

  double highest() {
    return percentile(100);
  }

  /** The median, with the lowest and the highest. */
  String spread() {
    String lowest = number(percentile(0));
    String highest = number(highest());
    return lowest.equals(highest)
        ? lowest
        : "%s (%s to %s)".formatted(number(median()), lowest, highest);
  }
}
