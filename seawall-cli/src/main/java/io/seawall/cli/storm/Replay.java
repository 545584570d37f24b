package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A trace is read through a cache that starts empty and has room for every key. */
record Replay(Trace trace) implements Storm {
  @Override
  public String name() {
    return "replay";
  }

  @Override
  public String story() {
    return String.format(
        Locale.ROOT,
        "%,d reads of %,d distinct keys from %s, as fast as the callers can make them, on an empty cache.",
        trace.requests().size(),
        trace.keys().size(),
        trace.name());
  }

  @Override
  public String promise() {
    return "The database is asked once for each distinct key.";
  }

  @Override
  public Plan plan() {
    return new Plan(trace.keys(), Duration.ofDays(1), Duration.ofMillis(2));
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.readAll(trace.requests());
  }

  @Override
  public List<Check> checks(Counts counts) {
    // Only the database has the rows, so without errors there cannot be fewer queries either.
    return List.of(
        Check.atMost("queries", counts.queries(), trace.keys().size()),
        Check.none("errors", counts.errors()));
  }
}
