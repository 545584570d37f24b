package io.seawall.cli.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.seawall.cli.contender.CacheAside;
import io.seawall.cli.contender.SeawallContender;
import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.Database;
import io.seawall.cli.drill.Drill;
import io.seawall.cli.drill.Redis;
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
    Counts plain = run(new MassExpiry(Duration.ofSeconds(1)));
    assertThat(plain.queries()).isPositive();
  }

  @Test
  void writeRace() throws InterruptedException {
    Counts plain = run(new WriteRace(Duration.ofMillis(1200)));
    assertThat(plain.staleReads()).isGreaterThanOrEqualTo(32);
  }

  @Test
  void databaseDown() throws InterruptedException {
    Counts plain = run(new DatabaseDown(Duration.ofMillis(500)));
    assertThat(plain.errors()).isPositive().isEqualTo(plain.failedQueries());
  }

  @Test
  void redisDown() throws InterruptedException {
    assertLosesInvalidations(runWithoutTheUsualRedis(new RedisDown(Duration.ofMillis(200))));
  }

  @Test
  void failover() throws InterruptedException {
    assertLosesInvalidations(runWithoutTheUsualRedis(new Failover()));
  }

  private static void assertLosesInvalidations(Counts plain) {
    assertThat(plain.errors()).as("%s", plain).isZero();
    assertThat(plain.staleReads()).isGreaterThan(plain.excusedStaleReads());
  }

  private static Counts runWithoutTheUsualRedis(Storm storm) throws InterruptedException {
    return run(storm, namespace -> fail("the storm asked for a Redis that may be the user's"));
  }

  private static Counts run(Storm storm) throws InterruptedException {
    return run(storm, Redis.ownServers());
  }

  /** Holds Seawall to the promise, and returns the counts of cache-aside. */
  private static Counts run(Storm storm, Redis redis) throws InterruptedException {
    List<Run> runs =
        new Drill(redis, DATABASE, step -> {})
            .run(storm, List.of(new CacheAside(), new SeawallContender()))
            .runs();
    assertThat(runs.get(1).checks()).as("%s", runs.get(1).counts()).allMatch(Check::passed);
    assertThat(runs.get(1).counts().queries()).isPositive();
    return runs.get(0).counts();
  }
}
