package io.seawall.benchmarks.protection;

import static io.seawall.benchmarks.report.Markdown.number;
import static io.seawall.benchmarks.report.Markdown.row;

import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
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

      | Storm | Contender | Queries | Errors | Stale reads | Reads over 3 s | Answers a second | p99, ms | Most queries at once | Slowest write, ms | Verdict |
      | --- | --- | --: | --: | --: | --: | --: | --: | --: | --: | --- |
      """;

  static String table(List<Standing> standings) {
    StringBuilder text = new StringBuilder(HEAD);
    for (Standing standing : standings) {
      text.append(standing.line(standing.seawall, word(standing.noPeerWins())));
      if (standing.merged != null) {
        text.append(standing.line(standing.merged, standing.mergedVerdict(standing.merged)));
      }
      for (Score peer : standing.peers) {
        text.append(standing.line(peer, Verdict.of(standing.storm, standing.seawall, peer).text()));
      }
    }
    return text
        + "\nThe target is met in a storm that no peer wins. Merged loads should need at most a fifth of the best peer's queries.\n";
  }

  boolean isMet() {
    return noPeerWins() && (merged == null || meetsMergedTarget(merged));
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

  /** Queries that were saved by failing or stalling do not count. */
  private boolean isSound(Score score) {
    return score.finished() && score.errors() == 0 && !Verdict.isStalled(seawall, score);
  }

  private static String word(boolean met) {
    return met ? "met" : "**missed**";
  }

  private boolean noPeerWins() {
    return seawall.finished()
        && peers.stream().noneMatch(peer -> Verdict.of(storm, seawall, peer).peerWins());
  }

  private String line(Score score, String verdict) {
    return row(
        storm,
        score.contender() + (score.finished() ? "" : " (cut off)"),
        count(score.queries()),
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
