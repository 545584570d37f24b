package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.RedisFault;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** A primary acknowledges invalidations and dies before its replicas have them. */
record Failover() implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(200);
  private static final List<String> WRITTEN = KEYS.subList(0, 32);
  private static final long CALM_MILLIS = 400;

  @Override
  public String name() {
    return "failover";
  }

  @Override
  public String story() {
    return "While callers read 200 cached keys, 32 rows are changed. The primary acknowledges the invalidations and is killed, and Sentinel promotes a replica that never got them.";
  }

  @Override
  public String promise() {
    return "Every read is answered, within the pool. No old version is read on the writing node, nor on any from 3 s after the failover.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(20))
        .withRedisFault(RedisFault.FAILOVER)
        .withRedisTimeout(Duration.ofMillis(250));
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
          Thread.sleep(CALM_MILLIS);
          stage.beginRedisFault();
          stage.writeAll(WRITTEN);
          stage.endRedisFault();
        });
    stage.readFor(Duration.ofMillis(CALM_MILLIS), WRITTEN);
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.none("errors", counts.errors()),
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS),
        Check.none("overdue stale reads", counts.staleReads() - counts.excusedStaleReads()));
  }
}
