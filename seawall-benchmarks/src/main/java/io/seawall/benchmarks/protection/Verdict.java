package io.seawall.benchmarks.protection;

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

  static Verdict of(Score seawall, Score peer) {
    Verdict verdict = new Verdict(new ArrayList<>(), new ArrayList<>());
    verdict.compare("queries", seawall.queries(), peer.queries(), SAME_QUERIES);
    verdict.compare("errors", seawall.errors(), peer.errors(), 0);
    verdict.compare("stale reads", seawall.staleReads(), peer.staleReads(), 0);
    if (!peer.finished()) {
      verdict.peerLosses.add("no end within the limit");
    } else if (!verdict.peerGains.isEmpty() && peer.pace() < STALLED * seawall.pace()) {
      verdict.peerLosses.add("under half the answers a second");
    }
    return verdict;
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

  private void compare(String what, long seawall, long peer, double tolerance) {
    double margin = tolerance * Math.max(seawall, peer);
    if (seawall - peer > margin) {
      peerGains.add("fewer " + what);
    } else if (peer - seawall > margin) {
      peerLosses.add("more " + what);
    }
  }
}
