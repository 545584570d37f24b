package io.seawall.lab;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SentinelGroupTest {
  @AutoClose private final SentinelGroup group = SentinelGroup.start();

  @Test
  void failoversLoseTheWritesThatWereHeldBack() {
    RedisServer first = group.primary();
    first.call("SET", "k", "copied");
    group.holdReplication();
    first.call("SET", "k", "lost");

    RedisServer second = group.failover();
    assertThat(second.text("GET", "k")).isEqualTo("copied");
    assertThat(group.replicas()).hasSize(2).contains(first);

    group.holdReplication();
    second.call("SET", "k", "lost too");
    assertThat(group.killPrimary().text("GET", "k")).isEqualTo("copied");
    group.heal();
    assertThat(second.text("GET", "k")).isEqualTo("copied");
  }

  @Test
  void aSplitBrainHasTwoPrimariesUntilHealed() {
    RedisServer old = group.primary();
    RedisServer promoted = group.splitBrain();

    assertThat(old.text("SET", "k", "doomed")).isEqualTo("OK");
    assertThat(promoted.text("SET", "k", "kept")).isEqualTo("OK");
    assertThat(old.text("GET", "k")).isEqualTo("doomed");

    group.heal();
    assertThat(old.info("replication")).containsEntry("role", "slave");
    assertThat(old.text("GET", "k")).isEqualTo("kept");
  }
}
