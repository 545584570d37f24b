package io.seawall.cli.drill;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Runs before the storms, so that the first of them does not pay for a cold JVM and pool. */
final class Rehearsal implements Storm {
  private final List<String> keys = Plan.numberedKeys(2000);

  @Override
  public String name() {
    return "rehearsal";
  }

  @Override
  public String story() {
    return "Each key is read ten times.";
  }

  @Override
  public String promise() {
    return "Every read is answered.";
  }

  @Override
  public Plan plan() {
    return new Plan(keys, Duration.ofMinutes(1), Duration.ofMillis(1));
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.readAll(Collections.nCopies(10, keys).stream().flatMap(List::stream).toList());
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(Check.none("errors", counts.errors()));
  }
}
