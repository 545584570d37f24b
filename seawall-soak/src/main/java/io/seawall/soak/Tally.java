package io.seawall.soak;

import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The counts of a whole run. */
final class Tally {
  long calls;
  long reads;
  long filtered;
  long rejections;
  long heapErrors;
  long unfinishedWrites;
  int peakLoads;
  int faults;

  /** By kind. */
  final Map<String, Long> violations = new TreeMap<>();

  /** Reads whose bound an allowance loosened. */
  final Map<Allowance, Long> loosened = new EnumMap<>(Allowance.class);

  /** Those among them that were older than the tight bound permits. */
  final Map<Allowance, Long> used = new EnumMap<>(Allowance.class);

  private final Map<String, Long> violationsInRound = new HashMap<>();
  private final PrintWriter out;

  Tally(PrintWriter out) {
    this.out = out;
  }

  void beginRound() {
    violationsInRound.clear();
  }

  /** One stale value is read many times, so a round tells only the first story of each kind. */
  void violation(String kind, Supplier<String> story) {
    violations.merge(kind, 1L, Long::sum);
    if (violationsInRound.merge(kind, 1L, Long::sum) == 1) {
      out.printf("%nVIOLATION: %s: %s%n%n", kind, story.get());
    }
  }

  void allowed(Allowance allowance, boolean wasNeeded) {
    loosened.merge(allowance, 1L, Long::sum);
    used.merge(allowance, wasNeeded ? 1L : 0L, Long::sum);
  }

  void print() {
    long tight = reads - loosened.values().stream().mapToLong(Long::longValue).sum();
    out.println();
    row("operations", calls, "");
    row("faults", faults, "");
    row("reads of a row checked", reads, "");
    row("  held to the tight bound", tight, share(tight));
    loosened.forEach(
        (allowance, count) ->
            row(
                "  " + allowance.label,
                count,
                String.format(
                    Locale.ROOT, "%s, %,d of them older", share(count), used.get(allowance))));
    row("lookups that the filter rejected", filtered, "");
    row("calls rejected after maxWait", rejections, "");
    row("calls that failed on a full heap", heapErrors, "");
    row("commits whose write never returned", unfinishedWrites, "");
    row("most loads at once on a node", peakLoads, "the limit is " + Node.LOAD_LIMIT);
    row("violations", violations.values().stream().mapToLong(Long::longValue).sum(), "");
    violations.forEach((kind, count) -> row("", count, kind));
  }

  private String share(long count) {
    return String.format(Locale.ROOT, "%6.2f%%", 100.0 * count / Math.max(1, reads));
  }

  private void row(String label, long count, String note) {
    out.println(String.format(Locale.ROOT, "%-34s %,12d  %s", label, count, note).stripTrailing());
  }
}
