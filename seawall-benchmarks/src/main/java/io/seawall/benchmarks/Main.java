package io.seawall.benchmarks;

import io.seawall.lab.RedisServer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command. Tables go to standard output, and progress to standard error. */
@Command(
    name = "./dev bench",
    description = "Measures Seawall beside its peers and holds it against its targets.",
    sortOptions = false,
    exitCodeOnExecutionException = 3)
public final class Main implements Callable<Integer> {
  @Parameters(
      paramLabel = "SUITE",
      arity = "0..*",
      split = ",",
      defaultValue = "local,redis,filter,spring",
      description = "Any of ${COMPLETION-CANDIDATES}. The default is ${DEFAULT-VALUE}.")
  List<Suite> suites = List.of();

  @Option(names = "--quick", description = "One short round: a smoke test, too cold for figures.")
  boolean quick;

  @Option(names = "--check", description = "Exit with 1 if a target is missed.")
  boolean check;

  @Option(names = "--rounds", paramLabel = "N", description = "Runs of each contender (3).")
  @Nullable Integer rounds;

  @Option(
      names = "--stretch",
      paramLabel = "N",
      description = "Warm up and measure N times as long.")
  int stretch = 1;

  @Option(names = "--verbose", description = "Show JMH's own output on standard error.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Spec @Nullable CommandSpec spec;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }

  @Override
  public Integer call() throws RunnerException {
    int count = within("--rounds", Objects.requireNonNullElse(rounds, quick ? 1 : 3), 100);
    Forks forks = new Forks(quick, within("--stretch", stretch, 10), verbose);
    System.out.println(setting(count));
    boolean met = true;
    for (Suite suite : suites) {
      for (Contest contest : suite.contests()) {
        Results results = new Results();
        List<Contender> turns = contest.turns(count);
        for (int turn = 0; turn < turns.size(); turn++) {
          Contender contender = turns.get(turn);
          System.err.printf(
              "%s, %d/%d: %s%n", contest.title(), turn + 1, turns.size(), contender.name());
          results.add(contender, forks.run(suite, contest, contender));
        }
        System.out.print("\n" + Report.of(contest, results));
        met &= contest.targets().stream().allMatch(target -> target.isMet(results));
      }
    }
    return check && !met ? 1 : 0;
  }

  private int within(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new ParameterException(
          Objects.requireNonNull(spec).commandLine(),
          "%s must be from 1 to %d, but is %d".formatted(option, most, value));
    }
    return value;
  }

  private String setting(int count) {
    try (RedisServer server = RedisServer.start()) {
      return "%d cores (%s), Java %s, Redis %s. Rounds: %d. %s"
          .formatted(
              Runtime.getRuntime().availableProcessors(),
              System.getProperty("os.arch"),
              System.getProperty("java.version"),
              server.info("server").get("redis_version"),
              count,
              quick
                  ? "A quick run: do not quote its figures."
                  : "Each cell is the median, with the lowest and highest round.");
    }
  }
}
