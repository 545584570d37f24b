package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** Keys that were cached together reach the end of their life together. */
record MassExpiry(Duration ttl) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(1000);

  @Override
  public String name() {
    return Storms.MASS_EXPIRY;
  }

  @Override
  public String story() {
    return "A thousand keys are cached at the same moment with the same time to live, and callers keep reading them until it has passed.";
  }

  @Override
  public String promise() {
    return "No more queries at once than the pool has connections, and one at a time for each key.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, ttl, Duration.ofMillis(50));
  }

  @Override
  public void prepare(Stage stage) throws InterruptedException {
    stage.readAll(KEYS);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.readFor(ttl.multipliedBy(6).dividedBy(5), KEYS);
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS),
        Check.none("duplicate queries", counts.overlappingQueries()),
        Check.none("errors", counts.errors()));
  }
}
