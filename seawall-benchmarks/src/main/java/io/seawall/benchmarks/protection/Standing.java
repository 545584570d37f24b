package io.seawall.benchmarks.protection;

import static io.seawall.benchmarks.report.Markdown.number;
import static io.seawall.benchmarks.report.Markdown.row;

import java.util.List;
import java.util.Locale;

/** Seawall and its peers in one storm. */
record Standing(String storm, Score seawall, List<Score> peers) {
  private static final String HEAD =
      """
      ### Protection

      | Storm | Contender | Queries | Errors | Stale reads | Answers a second | p99, ms | Most queries at once | Slowest write, ms | Verdict |
      | --- | --- | --: | --: | --: | --: | --: | --: | --: | --- |
      """;

  static String table(List<Standing> standings) {
    StringBuilder text = new StringBuilder(HEAD);
    for (Standing standing : standings) {
      text.append(standing.line(standing.seawall, standing.isMet() ? "met" : "**missed**"));
      for (Score peer : standing.peers) {
        text.append(standing.line(peer, Verdict.of(standing.seawall, peer).text()));
      }
    }
    return text + "\nThe target is met in a storm that no peer wins.\n";
  }

  boolean isMet() {
    return seawall.finished()
        && peers.stream().noneMatch(peer -> Verdict.of(seawall, peer).peerWins());
  }

  private String line(Score score, String verdict) {
    return row(
        storm,
        score.contender() + (score.finished() ? "" : " (cut off)"),
        count(score.queries()),
        count(score.errors()),
        count(score.staleReads()),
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
