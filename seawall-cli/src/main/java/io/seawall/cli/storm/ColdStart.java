package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Nodes start on an empty cache, and get their full load before any warm-up can finish. */
record ColdStart(List<String> keys, Duration reading) implements Storm {
  @Override
  public String name() {
    return Storms.COLD_START;
  }

  @Override
  public String story() {
    return String.format(
        Locale.ROOT,
        "All nodes start together on an empty Redis. Callers begin to read %,d keys without waiting for a warm-up.",
        keys.size());
  }

  @Override
  public String promise() {
    return "Callers and warm-ups on all nodes together load each key once, within the pool.";
  }

  @Override
  public Plan plan() {
    return new Plan(keys, Duration.ofMinutes(10), Duration.ofMillis(50));
  }

  @Override
  public boolean startsNodes() {
    return true;
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.startNodes();
    stage.readFor(reading, keys);
    stage.awaitReady();
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.atMost("queries", counts.queries(), keys.size()),
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS),
        Check.none("errors", counts.errors()));
  }
}
