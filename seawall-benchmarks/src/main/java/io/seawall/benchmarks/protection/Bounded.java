package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.DrillException;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One run of a storm, which is cut off if it and its preparation together outlast a limit. The
 * counts are then those up to that moment. Its one check is that it ran to its end.
 */
final class Bounded implements Storm {
  private final Storm storm;
  private long nanosLeft;
  private boolean cutOff;

  Bounded(Storm storm, Duration limit) {
    this.storm = storm;
    this.nanosLeft = limit.toNanos();
  }

  @Override
  public String name() {
    return storm.name();
  }

  @Override
  public String story() {
    return storm.story();
  }

  @Override
  public String promise() {
    return "The storm ends in time.";
  }

  @Override
  public Plan plan() {
    return storm.plan();
  }

  @Override
  public boolean startsNodes() {
    return storm.startsNodes();
  }

  @Override
  public void prepare(Stage stage) throws InterruptedException {
    inTime(() -> storm.prepare(stage));
  }

  @Override
  public void run(Stage stage) throws InterruptedException {
    if (!cutOff) {
      inTime(() -> storm.run(stage));
    }
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(Check.none("runs cut off", cutOff ? 1 : 0));
  }

  /** Callers that are still reading afterwards are stopped when the drill closes the stage. */
  private void inTime(Stage.Task part) throws InterruptedException {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              part.run();
              return true;
            });
    long start = System.nanoTime();
    new Thread(task, storm.name()).start();
    try {
      task.get(nanosLeft, TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      cutOff = true;
    } catch (ExecutionException e) {
      throw new DrillException(storm.name() + " could not go on", e);
    } finally {
      task.cancel(true);
      nanosLeft -= System.nanoTime() - start;
    }
  }
}
