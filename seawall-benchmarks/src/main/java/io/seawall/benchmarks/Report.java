package io.seawall.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A contest's figures and targets as Markdown. */
final class Report {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Report() {}

  static String of(Contest contest, Results results) {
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
    text.append("\n| Target | Needed | Measured | Verdict |\n| --- | --- | --- | --- |\n");
    for (Target target : contest.targets()) {
      String rival = target.rival(results).map(peer -> "x " + peer.name()).orElse("");
      String measured = number(target.measured(results)) + rival;
      String verdict = target.isMet(results) ? "met" : "**missed**";
      text.append(row(target.claim(), Stream.of(needed(target), measured, verdict)));
    }
    return text.toString();
  }

  private static String row(String first, Stream<String> rest) {
    return rest.collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
  }

  private static String cell(Spread spread) {
    String lowest = number(spread.lowest());
    String highest = number(spread.highest());
    return lowest.equals(highest)
        ? lowest
        : "%s (%s to %s)".formatted(number(spread.median()), lowest, highest);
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

  private static String number(double figure) {
    return NumberFormat.getInstance(Locale.US)
        .format(Double.isFinite(figure) ? BigDecimal.valueOf(figure).round(THREE_DIGITS) : figure);
  }
}
