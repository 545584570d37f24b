package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Effort;
import io.seawall.benchmarks.report.Metric;
import io.seawall.benchmarks.report.Outcome;
import io.seawall.benchmarks.report.Results;
import io.seawall.benchmarks.report.Spread;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Has JMH time one contender in a JVM of its own, so that none shapes another's compiled code. */
public record Forks(Effort effort) {
  /** JMH counts the tear-down's allocation in the last iteration. A median of three drops it. */
  private static final int ITERATIONS = 3;

  private static final int ROUNDS = 3;
  private static final int WARM_UP_SLICES = 10;

  public Outcome run(Contest<Entrant> contest) throws RunnerException {
    Results results = new Results();
    for (Entrant entrant : contest.turns(effort.roundsOr(effort.quick() ? 1 : ROUNDS))) {
      results.add(entrant, fork(contest, entrant));
    }
    return Outcome.of(contest, results);
  }

  private Map<Metric, Double> fork(Contest<Entrant> contest, Entrant contender)
      throws RunnerException {
    TimeValue slice = TimeValue.milliseconds(effort.slice().toMillis());
    Options options =
        new OptionsBuilder()
            .include(Reads.class.getName())
            .param("contest", contest.name())
            .param("contender", contender.name())
            .param("quick", Boolean.toString(effort.quick()))
            .threads(2)
            .forks(1)
            .jvmArgs(effort.jvmOptions(contender).toArray(String[]::new))
            // Or a client that a failed set-up left open would hold the fork for half a minute.
            .jvmArgsAppend("-Djmh.shutdownTimeout=0")
            .warmupIterations(WARM_UP_SLICES)
            .warmupTime(slice)
            .measurementIterations(ITERATIONS)
            .measurementTime(slice)
            .addProfiler(GCProfiler.class)
            .addProfiler(Figures.class)
            .shouldFailOnError(true)
            .build();
    VerboseMode mode = effort.verbose() ? VerboseMode.NORMAL : VerboseMode.SILENT;
    return medians(
        new Runner(options, OutputFormatFactory.createFormatInstance(System.err, mode))
            .runSingle());
  }

  private static Map<Metric, Double> medians(RunResult run) {
    Map<Metric, List<Double>> figures = new EnumMap<>(Metric.class);
    for (IterationResult iteration : run.getAggregatedResult().getIterationResults()) {
      for (Metric metric : Metric.values()) {
        Result<?> result =
            switch (metric) {
              case SPEED -> iteration.getPrimaryResult();
              case ALLOCATION -> iteration.getSecondaryResults().get("gc.alloc.rate.norm");
              default -> iteration.getSecondaryResults().get(metric.name());
            };
        if (result != null) {
          figures.computeIfAbsent(metric, first -> new ArrayList<>()).add(result.getScore());
        }
      }
    }
    return figures.entrySet().stream()
        .collect(
            Collectors.toMap(Map.Entry::getKey, entry -> Spread.of(entry.getValue()).median()));
  }
}
