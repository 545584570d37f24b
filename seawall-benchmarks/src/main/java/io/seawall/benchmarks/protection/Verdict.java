package io.seawall.benchmarks.protection;

import io.seawall.cli.storm.Storms;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a peer did better than Seawall in one storm, and where worse. A cache can spare the
 * database by failing, stalling or keeping old rows, so a lower count is shown with its price.
 */
record Verdict(List<String> peerGains, List<String> peerLosses) {
  /** Callers pause at random, so two runs never ask for quite the same keys. */
  private static final double SAME_QUERIES = 0.02;

  /** Callers wait for their answers, so below this share of the pace they also ask for less. */
  private static final double STALLED = 0.5;

  /** A rate varies more from run to run than a count does. */
  private static final double SAME_PACE = 0.05;

  static Verdict of(String storm, Score seawall, Score peer) {
    Verdict verdict = new Verdict(new ArrayList<>(), new ArrayList<>());
    if (countsAnswers(storm)) {
      verdict.comparePace(seawall.pace(), peer.pace());
    } else {
      verdict.compare("queries", seawall.queries(), peer.queries(), SAME_QUERIES);
    }
    if (storm.equals(Storms.DATABASE_HANGS)) {
      verdict.compare("reads over 3 s", seawall.slowReads(), peer.slowReads(), 0);
    }
    verdict.compare("errors", seawall.errors(), peer.errors(), 0);
    verdict.compare("stale reads", seawall.staleReads(), peer.staleReads(), 0);
    if (!peer.finished()) {
      verdict.peerLosses.add("no end within the limit");
    } else if (!verdict.peerGains.isEmpty() && isStalled(seawall, peer)) {
      verdict.peerLosses.add("under half the answers a second");
    }
    return verdict;
  }

  /** Where every read is for a new key, fewer queries are only fewer answers. */
  static boolean countsAnswers(String storm) {
    return storm.equals(Storms.SLOW_SOURCE) || storm.equals(Storms.OVERLOAD);
  }

  static boolean isStalled(Score seawall, Score peer) {
    return peer.pace() < STALLED * seawall.pace();
  }

  boolean peerWins() {
    return !peerGains.isEmpty() && peerLosses.isEmpty();
  }

  String text() {
    String gains = String.join(" and ", peerGains);
    if (peerGains.isEmpty()) {
      return peerLosses.isEmpty() ? "**tie**" : "Seawall wins";
    }
    return peerWins()
        ? "**peer wins**: " + gains
        : "**mixed**: " + gains + ", but " + String.join(" and ", peerLosses);
  }

  private void comparePace(double seawall, double peer) {
    double margin = SAME_PACE * Math.max(seawall, peer);
    if (peer - seawall > margin) {
      peerGains.add("more answers a second");
    } else if (seawall - peer > margin) {
      peerLosses.add("fewer answers a second");
    }
  }

  private void compare(String what, long seawall, long peer, double tolerance) {
    double margin = tolerance * Math.max(seawall, peer);
    if (seawall - peer > margin) {
      peerGains.add("fewer " + what);
    } else if (peer - seawall > margin) {
      peerLosses.add("more " + what);
    }
  }
}
