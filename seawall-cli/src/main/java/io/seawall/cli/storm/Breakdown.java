package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** One hot key is missing, and later expires, while every caller wants it. */
record Breakdown(Duration ttl) implements Storm {
  private static final List<String> HOT_KEY = Plan.numberedKeys(1);

  @Override
  public String name() {
    return "breakdown";
  }

  @Override
  public String story() {
    return "Every caller reads one key, which is slow to load. It is missing at first, and then its time runs out again and again.";
  }

  @Override
  public String promise() {
    return "One query loads the key for all callers on all nodes.";
  }

  @Override
  public Plan plan() {
    return new Plan(HOT_KEY, ttl, Duration.ofMillis(200));
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.readFor(ttl.multipliedBy(5).dividedBy(2), HOT_KEY);
  }

  @Override
  public List<Check> checks(Counts counts) {
    // Jitter and early refresh may shorten a value's life, but not to half.
    long lives = 1 + 2 * counts.elapsedMillis() / ttl.toMillis();
    return List.of(
        Check.atMost("queries at once", counts.peakConcurrentQueries(), 1),
        Check.atMost("queries", counts.queries(), lives),
        Check.none("errors", counts.errors()));
  }
}
