package io.seawall.cli.report;

import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.FloodCounts;
import io.seawall.cli.drill.StormResult;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays results out in columns. */
final class TextTable {
  private static final List<String> HEADINGS =
      List.of(
          "storm", "cache", "reads", "queries", "peak", "p50 ms", "p99 ms", "errors", "stale",
          "promise");
  private static final List<String> FLOOD_HEADINGS =
      List.of(
          "storm",
          "cache",
          "honest errors",
          "p99 ms before",
          "during",
          "ratio",
          "flood reads",
          "refused",
          "queries",
          "errors",
          "p99 ms");
  private static final int NAME_COLUMNS = 2;

  private TextTable() {}

  static String of(List<StormResult> storms) {
    List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
    List<List<String>> floodRows = new ArrayList<>(List.of(FLOOD_HEADINGS));
    for (StormResult storm : storms) {
      for (StormResult.Run run : storm.runs()) {
        rows.add(cells(storm.name(), run));
        FloodCounts flood = run.counts().flood();
        if (flood != null) {
          floodRows.add(floodCells(storm.name(), run, flood));
        }
      }
    }
    return layOut(rows) + (floodRows.size() > 1 ? "\n" + layOut(floodRows) : "");
  }

  private static String layOut(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      List<String> padded = new ArrayList<>();
      for (int column = 0; column < row.size(); column++) {
        String flag = column < NAME_COLUMNS ? "%-" : "%";
        padded.add(String.format(flag + width(rows, column) + "s", row.get(column)));
      }
      text.append(String.join("  ", padded)).append('\n');
    }
    return text.toString();
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }

  private static List<String> cells(String storm, StormResult.Run run) {
    Counts counts = run.counts();
    return List.of(
        storm,
        run.contender(),
        count(counts.reads()),
        count(counts.queries()),
        count(counts.peakConcurrentQueries()),
        millis(counts.p50Millis()),
        millis(counts.p99Millis()),
        count(counts.errors()),
        count(counts.staleReads()),
        run.promiseKept() ? "kept" : "broken");
  }

  private static List<String> floodCells(String storm, StormResult.Run run, FloodCounts flood) {
    return List.of(
        storm,
        run.contender(),
        count(run.counts().errors()),
        millis(flood.honestP99BeforeMillis()),
        millis(flood.honestP99DuringMillis()),
        String.format(Locale.ROOT, "%.2f", flood.honestP99Ratio()),
        count(flood.reads()),
        count(flood.refused()),
        count(flood.queries()),
        count(flood.errors()),
        millis(flood.p99Millis()));
  }

  private static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static String millis(double millis) {
    return BigDecimal.valueOf(millis).round(new MathContext(2)).toPlainString();
  }
}
