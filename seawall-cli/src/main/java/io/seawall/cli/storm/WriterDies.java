package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.RedisFault;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** A node dies between its commits and its invalidations. */
record WriterDies(Duration reading) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(200);
  private static final List<String> WRITTEN = KEYS.subList(0, 32);

  @Override
  public String name() {
    return "writer-dies";
  }

  @Override
  public String story() {
    return "A fifth node commits changes to 32 of 200 cached rows, and dies before it can invalidate them. The callers go on reading.";
  }

  @Override
  public String promise() {
    return "No old version is read from 7 s after the commit: the source's lag of 5 s, and 2 s.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(20))
        .withRedisFault(RedisFault.WRITER_DIES);
  }

  @Override
  public void prepare(Stage stage) throws InterruptedException {
    stage.readAll(KEYS);
    stage.commitAndDie(WRITTEN);
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    stage.readFor(Stage.HEALING, KEYS);
    stage.readFor(reading, WRITTEN);
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.none("stale reads", counts.staleReads()), Check.none("errors", counts.errors()));
  }
}
