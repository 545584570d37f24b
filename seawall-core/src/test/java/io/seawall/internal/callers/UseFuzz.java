package io.seawall.internal.callers;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.callers.CallerRules.AbsentLimit;
import io.seawall.internal.callers.CallerRules.RateLimit;
import io.seawall.internal.callers.UsageReport.Use;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.Set;

/** Another node's report of what callers have used is charged, and their limits go on working. */
public final class UseFuzz implements FuzzTarget {
  private static final CallerRules RULES =
      new CallerRules(
          () -> null,
          new RateLimit(10, 1_000),
          new AbsentLimit(10, 0.5, 1_000),
          1_000,
          60_000,
          Set.of(),
          64,
          100);

  @Override
  public List<byte[]> seeds() {
    return List.of(
        new UsageReport(7, 8, List.of(new Use(9, 1, 3, 2), new Use(9, 50, 0, 0))).toBytes());
  }

  @Override
  public void check(byte[] bytes) {
    UsageTable usageTable = new UsageTable(RULES, new NodeClock());
    for (Use use : UsageReport.read(bytes).uses()) {
      usageTable.charge(use);
      usageTable.read(use.caller(), true);
      assertThat(usageTable.request(use.caller())).isNotNegative();
    }
  }
}
