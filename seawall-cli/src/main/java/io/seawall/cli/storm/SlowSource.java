package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** A healthy source is slow, and has capacity to spare. A guard can only do harm here. */
record SlowSource(Duration reading) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(2000);

  /** Long enough that a fixed limit of 16 loads on each node would reject callers. */
  private static final int QUERY_SECONDS = 2;

  @Override
  public String name() {
    return Storms.SLOW_SOURCE;
  }

  @Override
  public String story() {
    return "Every read is for a new key. The source takes 2 s over each, however many it is asked for at once.";
  }

  @Override
  public String promise() {
    return "Every read is answered, with one query.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofSeconds(QUERY_SECONDS))
        .withArrivalsPerSecond(Stage.CALLERS / QUERY_SECONDS);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.source().removeCapacityLimit();
    stage.readFor(reading, Stage.eachOf(KEYS));
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.none("errors", counts.errors()),
        Check.atMost("queries", counts.queries(), counts.reads()));
  }
}
