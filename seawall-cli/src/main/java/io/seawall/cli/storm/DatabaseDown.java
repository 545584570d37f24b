package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** The database is unreachable for longer than cached values live. */
record DatabaseDown(Duration ttl) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(200);

  /** What one node may spend on finding out that the database is down. */
  private static final int QUERIES_TO_NOTICE = 50;

  private static final int PROBES_PER_SECOND = 2;

  @Override
  public String name() {
    return "database-down";
  }

  @Override
  public String story() {
    return "The database is cut off for twice the time to live of 200 cached keys, and then comes back.";
  }

  @Override
  public String promise() {
    return "Every read is answered from the last known value, and the failing database sees only probes.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, ttl, Duration.ofMillis(20));
  }

  @Override
  public void prepare(Stage stage) throws InterruptedException {
    stage.readAll(KEYS);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.source().setReachable(false);
    stage.readFor(ttl.multipliedBy(2), KEYS);
    stage.source().setReachable(true);
    stage.readFor(ttl, KEYS);
  }

  @Override
  public List<Check> checks(Counts counts) {
    long perNode = QUERIES_TO_NOTICE + PROBES_PER_SECOND * counts.elapsedMillis() / 1000;
    return List.of(
        Check.none("errors", counts.errors()),
        Check.atMost("failed queries", counts.failedQueries(), Stage.NODES * perNode),
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS));
  }
}
