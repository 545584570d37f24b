package io.seawall.benchmarks;

import java.time.Duration;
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
record Forks(boolean quick, int stretch, boolean verbose) {
  /** JMH counts the tear-down's allocation in the last iteration. A median of three drops it. */
  private static final int ITERATIONS = 3;

  private static final Duration ITERATION = Duration.ofMillis(400);

  Map<Metric, Double> run(Suite suite, Contest contest, Contender contender)
      throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(Reads.class.getName())
            .param("suite", suite.name())
            .param("contender", contender.name())
            .param("quick", Boolean.toString(quick))
            .threads(contest.threads())
            .forks(1)
            .jvmArgs("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
            // Or a client that a failed set-up left open would hold the fork for half a minute.
            .jvmArgsAppend("-Djmh.shutdownTimeout=0")
            .warmupIterations(2)
            .warmupTime(scaled(contest.warmUp().dividedBy(2)))
            .measurementIterations(ITERATIONS)
            .measurementTime(scaled(ITERATION))
            .addProfiler(GCProfiler.class)
            .addProfiler(Figures.class)
            .shouldFailOnError(true)
            .build();
    VerboseMode mode = verbose ? VerboseMode.NORMAL : VerboseMode.SILENT;
    return medians(
        new Runner(options, OutputFormatFactory.createFormatInstance(System.err, mode))
            .runSingle());
  }

  private TimeValue scaled(Duration time) {
    return TimeValue.milliseconds(time.toMillis() * stretch / (quick ? 4 : 1));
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
