package io.seawall.cli.drill;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Runs storms on contenders. Every run has new nodes, a new table and a new namespace. */
public final class Drill {
  private final Redis redis;
  private final Database database;
  private final Arrivals arrivals;
  private final Consumer<String> progress;

  public Drill(Redis redis, Database database, Consumer<String> progress) {
    this(redis, database, Arrivals.CLOSED, progress);
  }

  public Drill(Redis redis, Database database, Arrivals arrivals, Consumer<String> progress) {
    this.arrivals = arrivals;
    this.redis = redis;
    this.database = database;
    this.progress = progress;
  }

  /** Warms the JVM and the pool up, and fails if a contender cannot answer even in calm weather. */
  public void rehearse(List<Contender> contenders) throws InterruptedException {
    progress.accept("warming up");
    for (Contender contender : contenders) {
      StormResult.Run run = run(new Rehearsal(), contender);
      if (!run.promiseKept()) {
        throw new DrillException(
            contender.name() + " fails before any storm: " + run.counts().firstError());
      }
    }
  }

  public StormResult run(Storm storm, List<Contender> contenders) throws InterruptedException {
    if (storm.plan().redisFault() != RedisFault.NONE) {
      progress.accept(storm.name() + " breaks Redis, so it starts servers of its own");
    }
    List<StormResult.Run> runs = new ArrayList<>();
    for (Contender contender : contenders) {
      progress.accept(storm.name() + " on " + contender.name());
      runs.add(run(storm, contender));
    }
    return new StormResult(storm.name(), storm.story(), storm.promise(), List.copyOf(runs));
  }

  static String newName() {
    return "seawall_drill_" + UUID.randomUUID().toString().replace("-", "");
  }

  private StormResult.Run run(Storm storm, Contender contender) throws InterruptedException {
    String name = newName();
    Storm.Plan plan = storm.plan();
    try (Redis.Session session = plan.redisFault().open(redis, name);
        Table table = new Table(database, name);
        Stage stage =
            new Stage(
                table,
                session,
                new Callers(arrivals, plan.arrivalsPerSecond()),
                (uri, loader) ->
                    contender.start(
                        new Contender.Setup(
                            uri, plan.redisTimeout(), name, plan.ttl(), plan.keys(), loader)))) {
      table.fill(plan.keys());
      if (!storm.startsNodes()) {
        stage.startNodes();
      }
      storm.prepare(stage);
      Tally tally = stage.startCounting(plan.queryTime());
      storm.run(stage);
      Counts counts = tally.counts(stage.refreshes(), stage.letThrough());
      List<Check> checks = storm.checks(counts);
      boolean kept = checks.stream().allMatch(Check::passed);
      return new StormResult.Run(
          contender.name(), contender.isJudged(), kept, counts, checks, tally.queries.timeline());
    } catch (SQLException e) {
      throw new DrillException("the database refused the drill's table", e);
    }
  }
}
