package io.seawall.cli.storm;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Hold;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Writes overtake loads. For each raced key the order is forced:
 *
 * <ol>
 *   <li>a reader misses, and its query reads version 1;
 *   <li>a writer commits version 2 and invalidates the key, which is not cached yet;
 *   <li>the reader goes on, and offers version 1 to the cache.
 * </ol>
 *
 * <p>Other keys are written while they are cached on every node, which tries the local tiers.
 */
record WriteRace(Duration reading) implements Storm {
  private static final List<String> KEYS = Plan.numberedKeys(64);
  private static final List<String> RACED = KEYS.subList(0, 32);
  private static final List<String> CACHED = KEYS.subList(32, 64);

  @Override
  public String name() {
    return "write-race";
  }

  @Override
  public String story() {
    return "32 rows are changed while a slow load still holds their old version, and 32 more while every node has them cached. Then all callers read them.";
  }

  @Override
  public String promise() {
    return "No old version is read once its invalidation has returned: at once on the writing node, and after 1 s on the others.";
  }

  @Override
  public Plan plan() {
    return new Plan(KEYS, Duration.ofMinutes(10), Duration.ofMillis(5));
  }

  @Override
  public void prepare(Stage stage) {
    for (int node = 0; node < Stage.NODES; node++) {
      for (String key : CACHED) {
        stage.read(node, key);
      }
    }
  }

  @Override
  public void run(Stage stage) throws InterruptedException, SQLException {
    for (int i = 0; i < RACED.size(); i++) {
      // Every pair of reading and writing node occurs, also a node with itself.
      int writer = i / Stage.NODES % Stage.NODES;
      overtake(stage, RACED.get(i), i % Stage.NODES, writer);
      stage.write(writer, CACHED.get(i));
      stage.read(writer, CACHED.get(i));
    }
    stage.readFor(reading, KEYS);
  }

  private static void overtake(Stage stage, String key, int reader, int writer)
      throws InterruptedException {
    Hold load = stage.source().holdNextLoad(key);
    Stage.Task write =
        () -> {
          load.awaitReached();
          stage.write(writer, key);
          load.release();
        };
    stage.together(List.of(() -> stage.read(reader, key), write));
    stage.read(writer, key);
  }

  @Override
  public List<Check> checks(Counts counts) {
    return List.of(
        Check.none("stale reads", counts.staleReads()), Check.none("errors", counts.errors()));
  }
}
