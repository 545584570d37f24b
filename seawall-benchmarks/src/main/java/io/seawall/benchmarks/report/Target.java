package io.seawall.benchmarks.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on a contender's median, or on its median ratio to the hardest of some peers.
 *
 * @param peers empty for a bound on the figure itself
 * @param alternative another way to meet this target
 */
public record Target(
    String claim,
    Contender subject,
    Metric metric,
    List<Contender> peers,
    double least,
    double most,
    @Nullable Target alternative) {

  public static Target of(String claim, Contender subject, Metric metric) {
    double infinity = Double.POSITIVE_INFINITY;
    return new Target(claim, subject, metric, List.of(), -infinity, infinity, null);
  }

  public Target against(Contender... others) {
    return against(List.of(others));
  }

  public Target against(List<? extends Contender> others) {
    return new Target(claim, subject, metric, List.copyOf(others), least, most, alternative);
  }

  public Target atLeast(double bound) {
    return new Target(claim, subject, metric, peers, bound, most, alternative);
  }

  public Target atMost(double bound) {
    return new Target(claim, subject, metric, peers, least, bound, alternative);
  }

  public Target or(@Nullable Target other) {
    return new Target(claim, subject, metric, peers, least, most, other);
  }

  /** Without bounds, a target only puts its ratio into the report. */
  boolean hasBounds() {
    return Double.isFinite(least) || Double.isFinite(most);
  }

  /** What is left of the target when only some contenders run. */
  Optional<Target> among(Predicate<Contender> chosen) {
    Optional<Target> other = Optional.ofNullable(alternative).flatMap(it -> it.among(chosen));
    List<Contender> left = peers.stream().filter(chosen).toList();
    return chosen.test(subject) && left.isEmpty() == peers.isEmpty()
        ? Optional.of(against(left).or(other.orElse(null)))
        : other;
  }

  /** The peer that is hardest to beat. */
  Optional<Contender> rival(Results results) {
    Comparator<Contender> rising =
        Comparator.comparingDouble(peer -> results.ratio(subject, peer, metric).median());
    return peers.stream().min(metric.higherIsBetter ? rising : rising.reversed());
  }

  Spread measured(Results results) {
    return rival(results)
        .map(peer -> results.ratio(subject, peer, metric))
        .orElseGet(() -> Spread.of(results.rounds(subject, metric)));
  }

  boolean isMet(Results results) {
    double measured = measured(results).median();
    return (Double.isFinite(measured) && least <= measured && measured <= most)
        || (alternative != null && alternative.isMet(results));
  }
}
