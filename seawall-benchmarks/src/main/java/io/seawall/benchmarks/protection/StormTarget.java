package io.seawall.benchmarks.protection;

import io.seawall.cli.storm.Storms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What Seawall has to achieve in a storm: no errors, no more stale reads than any peer that kept
 * serving both readers and writers, and at most a quarter more queries than the best such peer.
 * Explained queries are left out.
 */
final class StormTarget {
  private static final double QUERY_MARGIN = 1.25;

  /** A peer that held a writer for longer did not keep serving it. */
  private static final double LONGEST_WRITE_MILLIS = 1_000;

  private StormTarget() {}

  /** The ways in which Seawall missed it, if any. */
  static List<String> misses(String storm, Score seawall, List<Score> peers) {
    List<String> misses = new ArrayList<>();
    if (!seawall.finished()) {
      misses.add("no end within the limit");
    }
    // A source that is overloaded cannot answer everyone.
    if (seawall.errors() > 0 && !storm.equals(Storms.OVERLOAD)) {
      misses.add("errors");
    }
    if (Verdict.countsAnswers(storm)) {
      if (peers.stream().anyMatch(peer -> Verdict.of(storm, seawall, peer).peerWins())) {
        misses.add("a peer wins");
      }
      return misses;
    }
    List<Score> serving = peers.stream().filter(peer -> keptServing(peer, seawall)).toList();
    if (serving.stream().anyMatch(peer -> peer.staleReads() < seawall.staleReads())) {
      misses.add("more stale reads");
    }
    serving.stream().mapToLong(Score::queries).min().stream()
        .filter(best -> seawall.otherQueries() > QUERY_MARGIN * best)
        .forEach(
            best ->
                misses.add(
                    String.format(
                        Locale.US, "%,d queries against %,d", seawall.otherQueries(), best)));
    return misses;
  }

  /** Queries that were saved by failing or stalling do not count. */
  static boolean keptServing(Score score, Score seawall) {
    return score.finished()
        && score.errors() == 0
        && !Verdict.isStalled(seawall, score)
        && score.slowReads() <= seawall.slowReads()
        && score.slowestWriteMillis() <= LONGEST_WRITE_MILLIS;
  }
}
