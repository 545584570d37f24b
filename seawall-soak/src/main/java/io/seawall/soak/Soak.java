package io.seawall.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code soak} command. */
@Command(
    name = "./dev soak",
    description = "Breaks Redis and three nodes, and holds every read against the promises.",
    sortOptions = false,
    exitCodeOnExecutionException = 3,
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {"0:no violation", "1:a violation", "2:a bad option", "3:the run broke down"})
public final class Soak implements Callable<Integer> {
  /** A round keeps its writes and samples, so this bounds the memory of a run of any length. */
  private static final int LONGEST_ROUND_SECONDS = 150;

  private static final int SHORTEST_ROUND_SECONDS = 10;

  @Option(
      names = "--duration",
      paramLabel = "SECONDS",
      description = "Time under load, shared among the topologies. Default: ${DEFAULT-VALUE}.")
  private int seconds = 600;

  @Option(
      names = "--topology",
      split = ",",
      paramLabel = "NAME",
      description =
          "Any of standalone, sentinel, cluster and twemproxy, which are the default, or of the imitations codis, enterprise, serverless, tair and dragonfly.")
  private List<Topology> topologies = Topology.REAL;

  @Option(
      names = "--fault",
      split = ",",
      paramLabel = "NAME",
      description = "Only these faults, in turn, named as the output names them. Default: all.")
  private List<String> faults = List.of();

  @Option(
      names = "--no-intents",
      description = "Writers call invalidate after their commits, which a kill should expose.")
  private boolean noIntents;

  @Option(names = "--seed", description = "Decides the faults and the calls. Default: a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  @Spec private @Nullable CommandSpec spec;

  private Soak() {}

  public static void main(String[] args) {
    System.exit(command().execute(args));
  }

  static CommandLine command() {
    return new CommandLine(new Soak()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws IOException {
    CommandLine command = Objects.requireNonNull(spec).commandLine();
    int shortest = SHORTEST_ROUND_SECONDS * topologies.size();
    if (seconds < shortest) {
      throw new ParameterException(
          command,
          "--duration must be at least %d, which is %d seconds for each topology, but is %d"
              .formatted(shortest, SHORTEST_ROUND_SECONDS, seconds));
    }
    PrintWriter out = command.getOut();
    Tally tally = new Tally(out);
    int laps = (seconds - 1) / (LONGEST_ROUND_SECONDS * topologies.size()) + 1;
    long length = seconds * Time.SECOND / laps / topologies.size();
    try {
      for (int lap = 0; lap < laps; lap++) {
        for (Topology topology : topologies) {
          out.printf("%s, %d s, seed %d%n", topology, length / Time.SECOND, seed);
          Round.run(
              topology,
              new Round.Plan(length, !noIntents, faults),
              seedOf(topology, lap),
              tally,
              out);
        }
      }
    } catch (Fault.Unknown mistake) {
      throw new ParameterException(command, mistake.getMessage(), mistake);
    } finally {
      tally.print();
    }
    return tally.violations.isEmpty() ? 0 : 1;
  }

  /** A topology has the same faults whether it runs alone or with the others. */
  private long seedOf(Topology topology, int lap) {
    return new SplittableRandom(seed + ((long) (topology + " " + lap).hashCode() << 32)).nextLong();
  }
}
