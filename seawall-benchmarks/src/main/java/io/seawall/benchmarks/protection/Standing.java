package io.seawall.benchmarks.protection;

import static io.seawall.benchmarks.report.Markdown.number;
import static io.seawall.benchmarks.report.Markdown.row;

import io.seawall.cli.drill.ExplainedQueries;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Seawall and its peers in one storm.
 *
 * @param merged Seawall with merged loads, in the storms that run it
 */
record Standing(String storm, Score seawall, @Nullable Score merged, List<Score> peers) {
  /** Merged loads should need no more than one in this many of the best peer's queries. */
  private static final int MERGED_TARGET = 5;

  private static final String HEAD =
      """
      ### Protection

      | Storm | Contender | Queries | Of them explained | Errors | Stale reads | Reads over 3 s | Answers a second | p99, ms | Most queries at once | Slowest write, ms | Verdict |
      | --- | --- | --: | --- | --: | --: | --: | --: | --: | --: | --: | --- |
      """;

  static String table(List<Standing> standings) {
    StringBuilder text = new StringBuilder(HEAD);
    for (Standing standing : standings) {
      text.append(standing.line(standing.seawall, standing.verdict()));
      if (standing.merged != null) {
        text.append(standing.line(standing.merged, standing.mergedVerdict(standing.merged)));
      }
      for (Score peer : standing.peers) {
        text.append(standing.line(peer, Verdict.of(standing.storm, standing.seawall, peer).text()));
      }
    }
    return text
        + "\nA storm is met with no errors, no more stale reads than any peer that kept serving both readers and writers, and at most a quarter more queries than the best such peer, apart from the explained ones. Merged loads should need at most a fifth of the best peer's queries.\n";
  }

  boolean isMet() {
    return misses().isEmpty() && (merged == null || meetsMergedTarget(merged));
  }

  private boolean meetsMergedTarget(Score score) {
    return isSound(score) && MERGED_TARGET * score.queries() <= bestPeerQueries().orElse(0);
  }

  private String mergedVerdict(Score score) {
    OptionalLong best = bestPeerQueries();
    return word(meetsMergedTarget(score))
        + (best.isEmpty()
            ? ": no peer to compare with"
            : String.format(
                Locale.US,
                ": %.2fx the best peer's queries",
                (double) score.queries() / best.getAsLong()));
  }

  private OptionalLong bestPeerQueries() {
    return peers.stream().filter(this::isSound).mapToLong(Score::queries).min();
  }

  private boolean isSound(Score score) {
    return StormTarget.keptServing(score, seawall);
  }

  private static String word(boolean met) {
    return met ? "met" : "**missed**";
  }

  private List<String> misses() {
    return StormTarget.misses(storm, seawall, peers);
  }

  private String verdict() {
    List<String> misses = misses();
    return misses.isEmpty() ? word(true) : word(false) + ": " + String.join(", ", misses);
  }

  /** A peer's are left out: it is compared by all its queries. */
  private String explained(Score score) {
    ExplainedQueries queries = peers.contains(score) ? ExplainedQueries.NONE : score.explained();
    return Stream.of(
            count(queries.refreshes()) + " refreshes",
            count(queries.letThrough()) + " let through",
            count(queries.overtaken()) + " overtaken",
            count(queries.repeated()) + " repeated")
        .filter(part -> !part.startsWith("0"))
        .collect(Collectors.joining(", "));
  }

  private String line(Score score, String verdict) {
    return row(
        storm,
        score.contender() + (score.finished() ? "" : " (cut off)"),
        count(score.queries()),
        explained(score),
        count(score.errors()),
        count(score.staleReads()),
        count(score.slowReads()),
        number(score.pace()),
        number(score.p99Millis()),
        count(score.mostAtOnce()),
        score.slowestWriteMillis() == 0 ? "" : number(score.slowestWriteMillis()),
        verdict);
  }

  private static String count(long count) {
    return String.format(Locale.US, "%,d", count);
  }
}
