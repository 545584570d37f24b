package io.seawall.cli;

import io.seawall.cli.contender.Contenders;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.DrillException;
import io.seawall.cli.drill.Redis;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.report.Report;
import io.seawall.cli.storm.Storms;
import io.seawall.cli.storm.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code drill} subcommand. */
@Command(
    name = "drill",
    description = "Runs storms on plain cache-aside and on Seawall, before a real database.",
    sortOptions = false,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:Seawall kept every promise", "1:it broke one", "2:the drill could not run"})
final class DrillCommand implements Callable<Integer> {
  @Option(
      names = "--storm",
      paramLabel = "NAME",
      split = ",",
      description =
          "Run only these: breakdown, penetration, mass-expiry, write-race, database-down,"
              + " database-hangs, slow-source, overload, redis-down, failover, writer-dies,"
              + " cold-start, replay. Default: all.")
  List<String> stormNames = new ArrayList<>();

  @Option(
      names = "--arrivals",
      paramLabel = "KIND",
      description =
          "closed: each caller waits for its answer. independent: reads arrive on a schedule,"
              + " and their time counts from it. Default: ${DEFAULT-VALUE}.")
  Arrivals arrivals = Arrivals.CLOSED;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Keys for replay, one a line, plain or gzip. Default: a generated workload.")
  @Nullable Path trace;

  @Option(
      names = "--redis",
      paramLabel = "URI",
      description =
          "Use this Redis, in a namespace of the drill's own. Storms that break Redis"
              + " never run on it. Default: start one.")
  @Nullable String redisUri;

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description =
          "Use this PostgreSQL or H2, with a table of the drill's own. Default: embedded H2.")
  @Nullable String jdbcUrl;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Where to write the HTML report. Default: ${DEFAULT-VALUE}.")
  Path reportFile = Path.of("seawall-drill.html");

  @Option(names = "--json", description = "Print JSON in place of the table.")
  boolean json;

  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws InterruptedException {
    List<Storm> storms = chosenStorms();
    checkReportFile();
    PrintWriter err = spec.commandLine().getErr();
    Report report = run(storms, step -> err.println("drill: " + step));

    PrintWriter out = spec.commandLine().getOut();
    out.print(json ? report.json() + "\n" : report.table());
    out.flush();
    try {
      Files.writeString(reportFile, report.html());
    } catch (IOException e) {
      throw new DrillException("cannot write the report", e);
    }
    err.println("drill: the report is in " + reportFile);
    return judge(report, err);
  }

  private List<Storm> chosenStorms() {
    Trace replayed = trace == null ? Trace.generated() : Trace.read(trace);
    if (replayed.seemsToHaveHeading()) {
      spec.commandLine()
          .getErr()
          .printf(
              "drill: the first line of %s looks like a heading, and counts as a key. A trace has"
                  + " one key a line, so remove any heading and any other columns.%n",
              trace);
    }
    List<Storm> all = Storms.all(replayed);
    List<String> known = all.stream().map(Storm::name).toList();
    for (String name : stormNames) {
      if (!known.contains(name)) {
        throw new DrillException(
            "there is no storm '" + name + "'; choose from " + String.join(", ", known));
      }
    }
    List<String> chosen = stormNames.isEmpty() ? known : stormNames;
    if (trace != null && !chosen.contains("replay")) {
      throw new DrillException("only the storm 'replay' reads --trace; add --storm replay");
    }
    return all.stream().filter(storm -> chosen.contains(storm.name())).toList();
  }

  /** Checked first, so that a slip in the path does not cost a whole run. */
  private void checkReportFile() {
    Path file = reportFile.toAbsolutePath();
    if (Files.isDirectory(file)
        || !Files.isWritable(Files.exists(file) ? file : file.getParent())) {
      throw new DrillException(
          "cannot write " + reportFile + "; give --report a file in a directory that is writable");
    }
  }

  private Report run(List<Storm> storms, Consumer<String> progress) throws InterruptedException {
    Redis redis = redisUri == null ? Redis.ownServers() : Redis.at(redisUri);
    try (Database database = jdbcUrl == null ? Database.embedded() : Database.at(jdbcUrl)) {
      Drill drill = new Drill(redis, database, arrivals, progress);
      drill.rehearse(Contenders.usual());
      List<StormResult> results = new ArrayList<>();
      for (Storm storm : storms) {
        results.add(drill.run(storm, Contenders.of(storm)));
      }
      return Report.of(arrivals, results);
    }
  }

  /** Names each check that a judged contender failed, and returns the exit code. */
  static int judge(Report report, PrintWriter err) {
    int exitCode = 0;
    for (StormResult storm : report.storms()) {
      for (StormResult.Run run : storm.runs()) {
        for (Check check : run.checks()) {
          if (run.judged() && !check.passed()) {
            err.printf(
                "drill: %s broke its promise in %s: %d %s, where the limit is %d%n",
                run.contender(), storm.name(), check.counted(), check.what(), check.limit());
            exitCode = 1;
          }
        }
      }
    }
    return exitCode;
  }
}
