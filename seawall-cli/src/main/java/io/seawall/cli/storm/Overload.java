package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** Callers ask for more than the source can bear, and it does less the more it is asked. */
record Overload(Duration reading) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(20_000);
  private static final int CAPACITY = 4;
  private static final int QUERY_MILLIS = 10;
  private static final int MOST_PER_SECOND = CAPACITY * 1000 / QUERY_MILLIS;

  /** A full pool loses 75%. The run includes the time that a cache needs to find the capacity. */
  private static final int MOST_PERCENT_LOST = 50;

  @Override
  public String name() {
    return Storms.OVERLOAD;
  }

  @Override
  public String story() {
    return "Every read is for a new key. The source answers 400 queries a second with four at once, and only 100 with 64 at once.";
  }

  @Override
  public String promise() {
    return "Callers get at least half of the answers that the source could give. The rest may be rejected.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(QUERY_MILLIS))
        .withArrivalsPerSecond(2 * MOST_PER_SECOND);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.source().thrashBeyond(CAPACITY);
    stage.readFor(reading, Stage.eachOf(KEYS));
  }

  @Override
  public List<Check> checks(Counts counts) {
    // A cache that rejects at once may come to a key again, and a hit is not the source's answer.
    long answers = Math.min(counts.reads() - counts.errors(), counts.queries());
    long possible = Math.max(1, MOST_PER_SECOND * counts.elapsedMillis() / 1000);
    return List.of(
        Check.atMost("percent of goodput lost", 100 - 100 * answers / possible, MOST_PERCENT_LOST));
  }
}
