package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** Queries hang for longer than cached values live, so no exception tells of the outage. */
record DatabaseHangs(Duration ttl, Duration hang, Duration recovery) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(200);

  @Override
  public String name() {
    return Storms.DATABASE_HANGS;
  }

  @Override
  public String story() {
    return "Queries hang while 200 cached keys expire. Then the database answers them all, and works again.";
  }

  @Override
  public String promise() {
    return "Only callers inside a hung query wait over 3 s, and they are under half of all. The others get the last known value, and every key is loaded again afterwards.";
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
    stage.readDuring(
        Stage.anyOf(KEYS),
        () -> {
          stage.source().hangFor(hang);
          Thread.sleep(recovery.toMillis());
        });
  }

  @Override
  public List<Check> checks(Counts counts) {
    // Each node may probe once a second, and the probes hang too.
    long hung = Database.CONNECTIONS + Stage.NODES * hang.toSeconds();
    int peak = counts.peakConcurrentQueries();
    return List.of(
        Check.none("errors", counts.errors()),
        Check.atMost("queries at once", peak, hung),
        // A loader runs on its caller's thread, so each hung query holds one read to the end.
        Check.atMost("reads of over 3 s", counts.slowReads(), Math.min(peak, hung)),
        Check.none("keys not loaded again", Math.max(0, KEYS.size() - counts.queries())));
  }
}
