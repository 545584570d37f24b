package io.seawall.internal.callers;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Ban;
import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.Set;

/**
 * Whatever ban record a node reads, an operator can lift what is listed, and ban its target anew.
 */
public final class BanFuzz implements FuzzTarget {
  private static final long HOUR = 3_600_000;
  private static final CallerRules RULES =
      new CallerRules(() -> null, null, null, HOUR, 24 * HOUR, Set.of(), 64, 100);

  @Override
  public List<byte[]> seeds() {
    return List.of(
        new BanRecord(ClientId.of("ann"), 2, 16, HOUR).toBytes(),
        new BanRecord(ClientId.parse("203.0.113.0/24", 64), 0, 16, 16 + NodeClock.FOREVER)
            .toBytes(),
        new BanRecord(ClientId.parse("2001:db8::/32", 64), 0, 16, 16).toBytes());
  }

  @Override
  public void check(byte[] bytes) {
    BanRecord record = BanRecord.read(bytes);
    if (record == null) {
      return;
    }
    BanList bans = new BanList(RULES, new NodeClock());
    bans.addFromRedis(record);
    for (Ban ban : bans.list()) {
      bans.setManualBan(ClientId.parse(ban.target(), RULES.ipv6Prefix()), 0);
    }
    assertThat(bans.list()).isEmpty();
    bans.setManualBan(record.target(), HOUR);
    assertThat(bans.list()).hasSize(1);
  }
}
