package io.seawall.cli.storm;

import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** The drill's storms. */
public final class Storms {
  public static final String COLD_START = "cold-start";
  public static final String DATABASE_HANGS = "database-hangs";
  public static final String MASS_EXPIRY = "mass-expiry";
  public static final String OVERLOAD = "overload";
  public static final String SLOW_SOURCE = "slow-source";
  public static final String PENETRATION = "penetration";

  private Storms() {}

  /** All of them, in the order in which they run. */
  public static List<Storm> all(Trace trace) {
    return List.of(
        new Breakdown(Duration.ofMillis(1500)),
        new Penetration(Duration.ofSeconds(1), 8000),
        new MassExpiry(Duration.ofSeconds(5)),
        new WriteRace(Duration.ofMillis(1500)),
        new DatabaseDown(Duration.ofMillis(1500)),
        new DatabaseHangs(Duration.ofMillis(1500), Duration.ofSeconds(6), Duration.ofMillis(1500)),
        new SlowSource(Duration.ofSeconds(5)),
        new Overload(Duration.ofSeconds(40)),
        LostWrites.redisDown(Duration.ofSeconds(1)),
        LostWrites.failover(),
        new WriterDies(Duration.ofMillis(1500)),
        new ColdStart(Storm.Plan.numberedKeys(1000), Duration.ofMillis(1500)),
        new Replay(trace));
  }

  /** Short forms of those that need no time to recover or to fill a large cache. */
  public static List<Storm> brief() {
    return List.of(
        new Breakdown(Duration.ofMillis(600)),
        new WriteRace(Duration.ofMillis(1200)),
        new DatabaseDown(Duration.ofMillis(600)),
        new ColdStart(Storm.Plan.numberedKeys(200), Duration.ofMillis(800)));
  }
}
