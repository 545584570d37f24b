package io.seawall.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Bounds on a contender's median, or on its ratio to the best median among some peers.
 *
 * @param peers empty for a bound on the figure itself
 */
record Target(
    String claim,
    Contender subject,
    Metric metric,
    List<Contender> peers,
    double least,
    double most) {

  static Target of(String claim, Contender subject, Metric metric) {
    return new Target(
        claim, subject, metric, List.of(), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  Target against(Contender... others) {
    return new Target(claim, subject, metric, List.of(others), least, most);
  }

  Target atLeast(double bound) {
    return new Target(claim, subject, metric, peers, bound, most);
  }

  Target atMost(double bound) {
    return new Target(claim, subject, metric, peers, least, bound);
  }

  /** The peer that is hardest to beat. */
  Optional<Contender> rival(Results results) {
    Comparator<Contender> rising = Comparator.comparingDouble(peer -> results.median(peer, metric));
    return peers.stream().max(metric.higherIsBetter ? rising : rising.reversed());
  }

  double measured(Results results) {
    double divisor = rival(results).map(peer -> results.median(peer, metric)).orElse(1.0);
    return results.median(subject, metric) / divisor;
  }

  boolean isMet(Results results) {
    double measured = measured(results);
    return Double.isFinite(measured) && least <= measured && measured <= most;
  }
}
