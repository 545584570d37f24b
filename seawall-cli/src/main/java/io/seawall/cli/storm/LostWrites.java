package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.RedisFault;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Redis fails under load, loses some invalidations, and comes back with the old values. */
record LostWrites(String name, String story, RedisFault fault, Duration outage) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(200);
  private static final List<String> WRITTEN = KEYS.subList(0, 32);
  private static final long CALM_MILLIS = 400;

  static Storm redisDown(Duration outage) {
    return new LostWrites(
        "redis-down",
        "Redis is killed while callers read 200 cached keys. 32 rows are changed during the outage, and then Redis restarts with the data that it had.",
        RedisFault.CRASH,
        outage);
  }

  static Storm failover() {
    return new LostWrites(
        "failover",
        "While callers read 200 cached keys, 32 rows are changed. The primary acknowledges the invalidations and is killed, and Sentinel promotes a replica that never got them.",
        RedisFault.FAILOVER,
        Duration.ZERO);
  }

  @Override
  public String promise() {
    return "Every read is answered, within the pool. No old version is read on the writing node, nor on any from 3 s after Redis is back.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(20))
        .withRedisFault(fault)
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
          writeUntilRedisIsBack(stage);
        });
    stage.readFor(Duration.ofMillis(CALM_MILLIS), WRITTEN);
  }

  /** Waits only so long for the writes, because a cache may rightly retry them until the end. */
  private void writeUntilRedisIsBack(Stage stage) throws InterruptedException {
    CountDownLatch written = new CountDownLatch(1);
    Stage.Task write =
        () -> {
          stage.writeAll(WRITTEN);
          written.countDown();
        };
    Stage.Task recover =
        () -> {
          written.await(1, TimeUnit.SECONDS);
          Thread.sleep(outage.toMillis());
          stage.endRedisFault();
        };
    stage.together(List.of(write, recover));
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.none("errors", counts.errors()),
        Check.atMost("queries at once", counts.peakConcurrentQueries(), Database.CONNECTIONS),
        Check.none("overdue stale reads", counts.staleReads() - counts.excusedStaleReads()));
  }
}
