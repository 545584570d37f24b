package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.report.Metric;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Carries the figures that JMH does not take itself out of the forked JVM. */
public final class Figures implements InternalProfiler {
  // Static, because JMH creates its profilers apart from a benchmark's state.
  private static final Map<Metric, Double> LATEST = new ConcurrentHashMap<>();

  /** The figure holds for this iteration and those after it. */
  static void report(Metric metric, double figure) {
    LATEST.put(metric, figure);
  }

  @Override
  public String getDescription() {
    return "Figures that a contender reports";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    return LATEST.entrySet().stream()
        .map(it -> new ScalarResult(it.getKey().name(), it.getValue(), "", AggregationPolicy.AVG))
        .toList();
  }
}
