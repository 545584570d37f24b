package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.FloodCounts;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Honest callers read alone, and then beside a flood of absent keys. */
record Penetration(Duration calm, int floodReads) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(10_000);
  private static final List<String> HOT = KEYS.subList(0, 100);
  private static final List<String> COLD = KEYS.subList(HOT.size(), KEYS.size());

  /** Callers who never needed the database would not notice that a flood has filled it. */
  private static final int READS_PER_MISS = 25;

  /** Twice the filter's default rate of false positives, which leaves room for chance. */
  private static final int PASSING_PERCENT = 2;

  /** Rejections that a node checks against the database anyway. */
  private static final int SPOT_CHECKS_PER_SECOND = 20;

  @Override
  public String name() {
    return Storms.PENETRATION;
  }

  @Override
  public String story() {
    return "Honest callers read cached keys, and one time in 25 a row that is not cached yet. Then as many threads again, under 25 names, ask for random keys that have no row.";
  }

  @Override
  public String promise() {
    return "Honest callers see no errors, and little of the flood reaches the database.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(20));
  }

  @Override
  public void prepare(Stage stage) throws InterruptedException {
    stage.awaitReady();
    // A slow start of the calm phase would flatter the ratio.
    stage.readFor(calm.dividedBy(3), HOT);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    Supplier<String> honestKeys = honestKeys();
    stage.readFor(calm, honestKeys);
    stage.readBesideFlood(floodReads, honestKeys);
  }

  private static Supplier<String> honestKeys() {
    Supplier<String> hot = Stage.anyOf(HOT);
    AtomicInteger reads = new AtomicInteger();
    return () -> {
      int read = reads.getAndIncrement();
      return read % READS_PER_MISS == 0 ? COLD.get(read / READS_PER_MISS % COLD.size()) : hot.get();
    };
  }

  @Override
  public List<Check> checks(Counts counts) {
    FloodCounts flood = Objects.requireNonNull(counts.flood());
    long seconds = 2 + flood.elapsedMillis() / 1000;
    long passing = (flood.reads() - flood.refused()) * PASSING_PERCENT / 100;
    return List.of(
        Check.none("honest errors", counts.errors()),
        Check.atMost(
            "queries for the flood",
            flood.queries(),
            passing + Stage.NODES * SPOT_CHECKS_PER_SECOND * seconds),
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS));
  }
}
