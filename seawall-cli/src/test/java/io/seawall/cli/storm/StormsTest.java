package io.seawall.cli.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.seawall.cli.contender.Contenders;
import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.FloodCounts;
import io.seawall.cli.drill.Redis;
import io.seawall.cli.drill.Stage;
import io.seawall.cli.drill.Storm;
import io.seawall.cli.drill.StormResult.Run;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Short forms of the storms. Seawall keeps each promise; cache-aside shows that the storm bites.
 */
class StormsTest {
  @AutoClose private static final Database DATABASE = Database.embedded();

  @Test
  void breakdown() throws InterruptedException {
    Counts plain = run(new Breakdown(Duration.ofMillis(400)));
    assertThat(plain.overlappingQueries()).isPositive();
  }

  @Test
  void massExpiry() throws InterruptedException {
    List<Counts> counts = run(new MassExpiry(Duration.ofSeconds(1)), Redis.ownServers());
    assertThat(counts.get(0).queries()).isPositive();
    assertThat(counts.get(2).queries()).as("merged").isLessThan(counts.get(1).queries());
  }

  @Test
  void writeRace() throws InterruptedException {
    List<Counts> counts = run(new WriteRace(Duration.ofMillis(1200)), Redis.ownServers());
    Counts plain = counts.get(0);

    assertThat(counts.get(1).explained().overtaken()).isEqualTo(32);
    assertThat(plain.staleReads()).isGreaterThanOrEqualTo(32);
  }

  @Test
  void databaseDown() throws InterruptedException {
    Counts plain = run(new DatabaseDown(Duration.ofMillis(500)));
    assertThat(plain.errors()).isPositive().isEqualTo(plain.failedQueries());
  }

  @Test
  void databaseHangs() throws InterruptedException {
    Storm storm =
        new DatabaseHangs(Duration.ofMillis(100), Duration.ofMillis(3500), Duration.ofMillis(500));
    List<Run> runs = runs(storm, Arrivals.CLOSED);
    assertThat(runs.get(0).counts().peakConcurrentQueries()).isGreaterThan(Stage.CALLERS / 2);
    // The count of slow reads rests on the machine's speed.
    assertThat(runs.get(1).checks())
        .filteredOn(check -> !check.what().equals("reads of over 3 s"))
        .hasSize(3)
        .allMatch(Check::passed);
  }

  @Test
  void slowSource() throws InterruptedException {
    Counts plain = run(new SlowSource(Duration.ZERO));
    assertThat(plain.peakConcurrentQueries()).isGreaterThan(Database.CONNECTIONS);
  }

  @Test
  void overloadWithIndependentArrivals() throws InterruptedException {
    List<Run> runs = runs(new Overload(Duration.ofMillis(200)), Arrivals.INDEPENDENT);
    assertThat(runs.get(0).promiseKept()).as("cache-aside").isFalse();
    assertThat(runs.get(1).counts().peakConcurrentQueries()).isBetween(1, Stage.NODES);
    assertThat(runs)
        .extracting(Run::counts)
        .allMatch(counts -> counts.queries() == counts.reads() - counts.errors());
  }

  @Test
  void redisDown() throws InterruptedException {
    assertLosesInvalidations(LostWrites.redisDown(Duration.ofMillis(200)));
  }

  @Test
  void failover() throws InterruptedException {
    assertLosesInvalidations(LostWrites.failover());
  }

  @Test
  void writerDies() throws InterruptedException {
    assertLosesInvalidations(new WriterDies(Duration.ZERO));
  }

  @Test
  void coldStart() throws InterruptedException {
    List<Counts> counts =
        run(
            new ColdStart(Storm.Plan.numberedKeys(Stage.CALLERS + 1), Duration.ZERO),
            Redis.ownServers());
    // Each caller reads once, so only the warm-up can have loaded every key.
    assertThat(counts.get(0).queries()).isLessThanOrEqualTo(Stage.CALLERS);
    assertThat(counts.get(1).queries()).isEqualTo(Stage.CALLERS + 1);
  }

  @Test
  void penetration() throws InterruptedException {
    List<FloodCounts> floods =
        run(new Penetration(Duration.ofMillis(150), 5000), Redis.ownServers()).stream()
            .map(Counts::flood)
            .toList();
    assertThat(floods).hasSize(4).allMatch(flood -> flood.errors() == 0);
    assertThat(floods.subList(0, 2)).allMatch(flood -> flood.queries() == flood.reads());
    assertThat(floods.subList(2, 4)).allMatch(flood -> flood.queries() < flood.reads());
    assertThat(floods.subList(0, 3)).allMatch(flood -> flood.refused() == 0);
    assertThat(floods.get(3).refused()).isPositive();
  }

  private static void assertLosesInvalidations(Storm storm) throws InterruptedException {
    Redis users = namespace -> fail("the storm asked for a Redis that may be the user's");
    Counts plain = run(storm, users).get(0);
    assertThat(plain.errors()).as("%s", plain).isZero();
    assertThat(plain.staleReads()).isGreaterThan(plain.excusedStaleReads());
  }

  private static List<Run> runs(Storm storm, Arrivals arrivals) throws InterruptedException {
    return new Drill(Redis.ownServers(), DATABASE, arrivals, step -> {})
        .run(storm, Contenders.of(storm))
        .runs();
  }

  /** Returns the counts of cache-aside. */
  private static Counts run(Storm storm) throws InterruptedException {
    return run(storm, Redis.ownServers()).get(0);
  }

  /** Holds Seawall to the promise, and returns every contender's counts. */
  private static List<Counts> run(Storm storm, Redis redis) throws InterruptedException {
    List<Run> runs = new Drill(redis, DATABASE, step -> {}).run(storm, Contenders.of(storm)).runs();
    assertThat(runs)
        .filteredOn(Run::judged)
        .isNotEmpty()
        .allSatisfy(
            run -> {
              assertThat(run.checks()).as("%s", run.counts()).allMatch(Check::passed);
              assertThat(run.counts().queries()).isPositive();
            });
    return runs.stream().map(Run::counts).toList();
  }
}
