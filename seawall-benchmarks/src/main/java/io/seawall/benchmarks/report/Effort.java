package io.seawall.benchmarks.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a run is to be measured.
 *
 * @param rounds null leaves their number to the harness
 * @param slice the time of one turn, from which warm-ups are reckoned too
 * @param seawallJvm further options for the JVMs that run Seawall
 */
public record Effort(
    boolean quick,
    @Nullable Integer rounds,
    Duration slice,
    List<String> seawallJvm,
    boolean verbose) {

  public int roundsOr(int usual) {
    return Objects.requireNonNullElse(rounds, usual);
  }

  public List<String> jvmOptions(Contender contender) {
    List<String> options = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"));
    if (contender.library().equals("seawall")) {
      options.addAll(seawallJvm);
    }
    return options;
  }
}
