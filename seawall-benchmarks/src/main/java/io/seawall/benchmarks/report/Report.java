package io.seawall.benchmarks.report;

import static io.seawall.benchmarks.report.Markdown.number;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A contest's figures and targets as Markdown. */
final class Report {
  private Report() {}

  static String of(Contest<?> contest, Results results) {
    List<Metric> columns = contest.columns();
    StringBuilder text = new StringBuilder("### " + contest.title() + "\n\n");
    text.append(row("Contender", columns.stream().map(metric -> metric.heading)));
    text.append(row("---", columns.stream().map(metric -> "--:")));
    for (Contender contender : contest.contenders()) {
      text.append(
          row(
              contender.name(),
              columns.stream()
                  .map(metric -> results.find(contender, metric).map(Report::cell).orElse(""))));
    }
    if (!contest.targets().isEmpty()) {
      text.append("\n| Target | Needed | Measured | Verdict |\n| --- | --- | --- | --- |\n");
    }
    for (Target target : contest.targets()) {
      String needed = either(target, Report::needed);
      String measured = either(target, way -> measured(way, results));
      String verdict = target.isMet(results) ? "met" : "**missed**";
      text.append(
          row(
              target.claim(),
              Stream.of(needed, measured, target.hasBounds() ? verdict : "not judged")));
    }
    return text.toString();
  }

  /** Describes each way to meet a target. */
  private static String either(Target target, Function<Target, String> describe) {
    Target other = target.alternative();
    return describe.apply(target) + (other == null ? "" : ", or " + either(other, describe));
  }

  private static String measured(Target target, Results results) {
    Spread spread = target.measured(results);
    return target
        .rival(results)
        .map(peer -> number(spread.median()) + "x " + peer.name() + range(spread))
        .orElse(cell(spread));
  }

  private static String row(String first, Stream<String> rest) {
    return Markdown.row(Stream.concat(Stream.of(first), rest).toArray(String[]::new));
  }

  private static String cell(Spread spread) {
    return number(spread.median()) + range(spread);
  }

  private static String range(Spread spread) {
    String lowest = number(spread.lowest());
    String highest = number(spread.highest());
    return lowest.equals(highest) ? "" : " (%s to %s)".formatted(lowest, highest);
  }

  private static String needed(Target target) {
    String unit = target.peers().isEmpty() ? "" : "x";
    List<String> bounds = new ArrayList<>();
    if (Double.isFinite(target.least())) {
      bounds.add("at least " + number(target.least()) + unit);
    }
    if (Double.isFinite(target.most())) {
      bounds.add("at most " + number(target.most()) + unit);
    }
    return String.join(", ", bounds);
  }
}
