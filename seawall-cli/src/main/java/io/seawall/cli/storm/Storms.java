package io.seawall.cli.storm;

import io.seawall.cli.drill.Storm;
import java.time.Duration;
import java.util.List;

/** The drill's storms. */
public final class Storms {
  private Storms() {}

  /** All of them, in the order in which they run. */
  public static List<Storm> all(Trace trace) {
    return List.of(
        new Breakdown(Duration.ofMillis(1500)),
        new MassExpiry(Duration.ofSeconds(7)),
        new WriteRace(Duration.ofMillis(2500)),
        new DatabaseDown(Duration.ofSeconds(2)),
        new RedisDown(Duration.ofMillis(1500)),
        new Failover(),
        new Replay(trace));
  }
}
