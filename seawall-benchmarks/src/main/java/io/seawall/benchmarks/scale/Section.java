package io.seawall.benchmarks.scale;

import io.seawall.benchmarks.report.Markdown;

/** One table, and whether all the targets in it are met. */
final class Section {
  private final StringBuilder text = new StringBuilder();
  private boolean met = true;

  Section(String title, String... columns) {
    System.err.println("scale: " + title);
    text.append("### ").append(title).append("\n\n").append(Markdown.row(columns));
    text.append("| --- ".repeat(columns.length)).append("|\n");
  }

  void row(String... cells) {
    text.append(Markdown.row(cells));
  }

  /** Counts a target, and returns its cell. */
  String verdict(boolean holds) {
    met &= holds;
    return holds ? "met" : "**missed**";
  }

  /** Like {@link #verdict}, for a target that only a full run can judge. */
  String verdictOnTime(Effort effort, boolean holds) {
    return effort.judgesTimes() ? verdict(holds) : "not judged";
  }

  String markdown() {
    return text.toString();
  }

  boolean met() {
    return met;
  }
}
