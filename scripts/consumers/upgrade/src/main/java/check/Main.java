package check;

import java.time.Duration;
import java.util.List;

/** Runs a released node beside one of today. Each takes each role, in a namespace of its own. */
public class Main {
  /**
   * Writes take one path within the source lag of an earlier write, and another outside it. Neither
   * lag lets an entry expire during the run, which would look like a write that was followed.
   */
  private static final List<Duration> SOURCE_LAGS = List.of(Duration.ZERO, Duration.ofMinutes(10));

  public static void main(String[] args) throws Exception {
    String redis = args[0];
    int runs = 0;
    int failures = 0;
    for (Duration lag : SOURCE_LAGS) {
      for (boolean releasedLeads : List.of(true, false)) {
        String namespace = "upgrade-" + ++runs;
        try (var released = new NodeProcess("released", args[1], redis, namespace, lag);
            var today = new NodeProcess("today", args[2], redis, namespace, lag)) {
          var scenario =
              releasedLeads ? new Scenario(released, today) : new Scenario(today, released);
          List<String> found = scenario.run();
          System.out.printf(
              "  %s first, with a source lag of %d s: %d checks, %d failed%n",
              releasedLeads ? released : today, lag.toSeconds(), scenario.checks(), found.size());
          found.forEach(failure -> System.out.println("    " + failure));
          failures += found.size();
        }
      }
    }
    System.exit(failures == 0 ? 0 : 1);
  }
}
