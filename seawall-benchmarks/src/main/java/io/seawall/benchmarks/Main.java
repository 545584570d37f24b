package io.seawall.benchmarks;

import io.seawall.Seawall;
import io.seawall.benchmarks.report.Chart;
import io.seawall.benchmarks.report.Outcome;
import io.seawall.benchmarks.sliced.Driver;
import io.seawall.lab.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command. Tables go to standard output, and progress to standard error. */
@Command(
    name = "./dev bench",
    description = "Measures Seawall beside its peers and holds it against its targets.",
    sortOptions = false,
    exitCodeOnExecutionException = 3)
public final class Main implements Callable<Integer> {
  @Mixin Options options = new Options();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, RunnerException {
    options.validate();
    List<Event> events = options.events();
    if (options.list) {
      events.forEach(event -> System.out.println(event.name()));
      return 0;
    }
    String setting = setting();
    System.out.print(setting);
    List<Outcome> outcomes = new ArrayList<>();
    List<String> missed = new ArrayList<>();
    long start = System.nanoTime();
    try (Driver driver = new Driver(options.effort(), options.traces)) {
      for (Event event : events) {
        System.err.printf("%d s: %s%n", (System.nanoTime() - start) / 1_000_000_000, event.name());
        Outcome outcome = event.action().run(options, driver);
        System.out.print("\n" + outcome.markdown());
        outcomes.add(outcome);
        // After each event, so that a late failure loses nothing.
        write(setting, outcomes);
        if (!outcome.met()) {
          missed.add(event.name());
        }
      }
    }
    System.err.printf(
        "Tables and chart: %s%nCells that missed a target: %s%n", options.out, missed);
    return options.check && !missed.isEmpty() ? 1 : 0;
  }

  private void write(String setting, List<Outcome> outcomes) throws IOException {
    Files.writeString(
        options.out.resolve("tables.md"),
        outcomes.stream()
            .map(Outcome::markdown)
            .collect(Collectors.joining("\n", setting + "\n", "")));
    Files.writeString(
        options.out.resolve("chart.svg"),
        Chart.svg(outcomes.stream().flatMap(outcome -> outcome.bars().stream()).toList()));
  }

  private static String version() throws IOException {
    Properties pom = new Properties();
    try (InputStream file =
        Seawall.class.getResourceAsStream(
            "/META-INF/maven/io.seawall/seawall-core/pom.properties")) {
      if (file != null) {
        pom.load(file);
      }
    }
    return pom.getProperty("version", "unpackaged classes");
  }

  private String setting() throws IOException {
    try (RedisServer server = RedisServer.start()) {
      return "`%s` on %s: %d cores (%s), Java %s, Redis %s. %s\n"
          .formatted(
              options.command(),
              version(),
              Runtime.getRuntime().availableProcessors(),
              System.getProperty("os.arch"),
              System.getProperty("java.version"),
              server.info("server").get("redis_version"),
              options.quick
                  ? "A quick run: quote a full one."
                  : "Each figure is the median, with the lowest and highest round.");
    }
  }
}
