package io.seawall.cli.doctor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the doctor has found, server by server. */
public final class Findings {
  /** From the mildest to the worst. */
  public enum Level {
    OK,
    UNCHECKED,
    /** It will hurt when something fails or fills up. */
    WARNING,
    /** It hurts now. */
    PROBLEM
  }

  private final StringBuilder text = new StringBuilder();
  private final List<Level> levels = new ArrayList<>();

  Findings() {}

  public Level worst() {
    return levels.stream().reduce(Level.OK, (a, b) -> a.compareTo(b) > 0 ? a : b);
  }

  public String text() {
    return "%sProblems: %d. Warnings: %d. Not checked: %d.\n"
        .formatted(text, count(Level.PROBLEM), count(Level.WARNING), count(Level.UNCHECKED));
  }

  /** Begins the findings about one server. */
  void about(String server) {
    text.append(server).append('\n');
  }

  void ok(String subject, String state) {
    levels.add(Level.OK);
    line("ok", subject + ": " + state);
  }

  void unchecked(String subject, String reason, String fix) {
    add(Level.UNCHECKED, subject, reason, fix);
  }

  void warning(String subject, String state, String fix) {
    add(Level.WARNING, subject, state, fix);
  }

  void problem(String subject, String state, String fix) {
    add(Level.PROBLEM, subject, state, fix);
  }

  void add(Level level, String subject, String state, String fix) {
    levels.add(level);
    line(level.name().toLowerCase(Locale.ROOT), subject + ": " + state);
    line("", "Fix: " + fix);
  }

  private void line(String label, String words) {
    text.append("  %-10s %s\n".formatted(label, words.replaceAll("\\p{Cc}", " ").strip()));
  }

  private long count(Level level) {
    return levels.stream().filter(level::equals).count();
  }
}
