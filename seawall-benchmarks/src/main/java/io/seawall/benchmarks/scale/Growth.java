package io.seawall.benchmarks.scale;

import static io.seawall.benchmarks.report.Markdown.number;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Work that is done at a usual size and at ten times that. If its cost is linear, the cost of each
 * unit stays as it is.
 */
record Growth(String unit, int usualSize, Consumer<Costs> work) {
  private static final List<Growth> ALL =
      List.of(
          new Growth("local entries", 100_000, LocalEntries::measure),
          new Growth("keys in a `getAll`", 10_000, BulkRead::measure),
          new Growth("caches", 100, ManyCaches::measure),
          new Growth("waiters on one key", 1_000, Waiters::measure));

  static Section section(Effort effort) {
    Section table =
        new Section(
            "Growth",
            "Size",
            "Cost of each",
            "Usual size",
            "Ten times",
            "Ratio",
            "Needed",
            "Verdict");
    ALL.forEach(growth -> growth.addTo(table, effort));
    return table;
  }

  void addTo(Section table, Effort effort) {
    System.err.println("scale: " + unit);
    int size = usualSize / effort.shrink();
    // Cold code would slow the usual size most, and so hide growth.
    work.accept(new Costs(5 * size));
    Map<Costs.Kind, Samples> usual = new LinkedHashMap<>();
    Map<Costs.Kind, Samples> tenfold = new LinkedHashMap<>();
    for (int round = 0; round < effort.rounds(); round++) {
      measure(10 * size, tenfold);
      measure(size, usual);
    }
    usual.forEach(
        (kind, small) -> {
          Samples large = Objects.requireNonNull(tenfold.get(kind));
          double ratio = large.median() / small.median();
          boolean linear = ratio > 0 && ratio <= kind.mostGrowth();
          table.row(
              "%s to %s %s".formatted(number(size), number(10 * size), unit),
              kind.name(),
              small.spread(),
              large.spread(),
              number(ratio),
              "at most " + number(kind.mostGrowth()),
              kind.isTime() ? table.verdictOnTime(effort, linear) : table.verdict(linear));
        });
  }

  private void measure(int size, Map<Costs.Kind, Samples> samples) {
    Costs costs = new Costs(size);
    work.accept(costs);
    costs.figures.forEach(
        (kind, figure) -> samples.computeIfAbsent(kind, first -> new Samples()).add(figure));
  }
}
