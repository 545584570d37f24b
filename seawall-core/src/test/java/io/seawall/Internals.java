package io.seawall;

import io.seawall.internal.callers.CallerRules;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.time.NodeClock;

/** Gives the tests in other packages the parts of a node that users cannot reach. */
public final class Internals {
  private Internals() {}

  public static SeawallBuilder withClock(SeawallBuilder builder, NodeClock clock) {
    return builder.clock(clock);
  }

  public static CallerSettings callerSettings() {
    return new CallerSettings();
  }

  public static CallerRules rulesOf(CallerSettings settings) {
    return settings.toRules();
  }

  public static RedisConfig configOf(RedisSettings settings) {
    return settings.toConfig();
  }

  public static void awaitTick(Seawall node) {
    node.node().tickNow().join();
  }

  public static long openLeases(Seawall node) {
    return node.node().openLeases();
  }
}
