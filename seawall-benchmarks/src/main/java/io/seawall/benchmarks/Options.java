package io.seawall.benchmarks;

import io.seawall.benchmarks.protection.Protection;
import io.seawall.benchmarks.report.Contender;
import io.seawall.benchmarks.report.Effort;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.DrillException;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.storm.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line, and what it selects. */
final class Options {
  @Parameters(
      paramLabel = "SUITE",
      arity = "0..*",
      split = ",",
      description =
          "Any of ${COMPLETION-CANDIDATES}. The default is all but transaction, capacity and filter-scale.")
  List<Suite> suites = List.of();

  @Option(names = "--quick", description = "Fewer rounds, and by default only the main suites.")
  boolean quick;

  @Option(names = "--check", description = "Exit with 1 if a target is missed.")
  boolean check;

  @Option(names = "--cell", paramLabel = "NAME", split = ",", description = "Run only these cells.")
  List<String> cells = List.of();

  @Option(names = "--list", description = "Print the cells' names, and run nothing.")
  boolean list;

  @Option(
      names = "--only",
      paramLabel = "LIBRARY",
      split = ",",
      description = "Run only the contenders whose first word this is, such as seawall,spring.")
  List<String> libraries = List.of();

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Replay this file of one key a line, plain or gzip. May be repeated.")
  List<Path> traces = List.of();

  @Option(
      names = "--storm",
      paramLabel = "NAME",
      split = ",",
      description = "In protection, run only these storms.")
  List<String> storms = List.of();

  @Option(
      names = "--arrivals",
      paramLabel = "KIND",
      description = "In protection: ${COMPLETION-CANDIDATES} (${DEFAULT-VALUE}).")
  Arrivals arrivals = Arrivals.CLOSED;

  @Option(names = "--rounds", paramLabel = "N", description = "Turns of each contender.")
  @Nullable Integer rounds;

  @Option(names = "--slice", paramLabel = "MS", description = "The length of a turn (300).")
  int sliceMillis = 300;

  @Option(
      names = "--stretch",
      paramLabel = "N",
      description = "Warm up and measure N times as long.")
  int stretch = 1;

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "An option for Seawall's JVMs, as in --jvm=-Xlog:gc. May be repeated.")
  List<String> jvm = List.of();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where tables.md and chart.svg go (${DEFAULT-VALUE}).")
  Path out = Path.of(System.getProperty("seawall.results", "results"));

  @Option(names = "--verbose", description = "Show every turn on standard error.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec spec;

  /** Refuses a bad option now, and not minutes into the run. */
  void validate() {
    within("--rounds", Objects.requireNonNullElse(rounds, 1), 100);
    within("--stretch", stretch, 10);
    within("--slice", sliceMillis, 10_000);
    List<Event> all = events(Stream.of(Suite.values())).toList();
    among("--cell", cells, all.stream().map(Event::name));
    among(
        "--only",
        libraries,
        all.stream().flatMap(event -> event.contenders().stream()).map(Contender::library));
    if (!storms.isEmpty()) {
      among("--storm", storms, Protection.storms(quick).stream().map(Storm::name));
    }
    if (events().isEmpty()) {
      throw refusal("The suites, --cell and --only together leave nothing to run");
    }
    try {
      traces.forEach(Trace::read);
      Files.createDirectories(out);
    } catch (DrillException e) {
      throw refusal("--trace: " + e.getMessage());
    } catch (IOException e) {
      throw refusal("--out must be a directory that can be written: " + e);
    }
  }

  List<Event> events() {
    Stream<Suite> chosen =
        suites.isEmpty()
            ? Stream.of(Suite.values()).filter(it -> !cells.isEmpty() || it.runsByDefault(quick))
            : suites.stream();
    return events(chosen)
        .filter(event -> cells.isEmpty() || cells.contains(event.name()))
        .filter(event -> libraries.isEmpty() || event.contenders().stream().anyMatch(this::enters))
        .toList();
  }

  boolean enters(Contender contender) {
    return libraries.isEmpty() || libraries.contains(contender.library());
  }

  Effort effort() {
    return new Effort(quick, rounds, Duration.ofMillis((long) sliceMillis * stretch), jvm, verbose);
  }

  /** The command as it was typed, without the directories of its files. */
  String command() {
    List<String> arguments =
        Objects.requireNonNull(spec).commandLine().getParseResult().originalArgs();
    return Stream.concat(
            Stream.of("./dev bench"),
            arguments.stream().map(it -> it.replaceAll("[^=]*/|[`\\p{Cntrl}]", "")))
        .collect(Collectors.joining(" "));
  }

  private ParameterException refusal(String reason) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), reason);
  }

  private Stream<Event> events(Stream<Suite> chosen) {
    return chosen.flatMap(suite -> suite.events(traces).stream());
  }

  private void among(String option, List<String> given, Stream<String> known) {
    List<String> names = known.distinct().toList();
    for (String name : given) {
      if (!names.contains(name)) {
        throw refusal("%s must be one of %s, but is '%s'".formatted(option, names, name));
      }
    }
  }

  private void within(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw refusal("%s must be from 1 to %d, but is %d".formatted(option, most, value));
    }
  }
}
