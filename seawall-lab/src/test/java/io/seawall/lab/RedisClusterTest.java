package io.seawall.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RedisClusterTest {
  private static final byte[] KEY = "k".getBytes(UTF_8);

  @Test
  void aKilledPrimaryIsReplacedAndRejoinsAsAReplica() {
    try (RedisCluster cluster = RedisCluster.start()) {
      RedisServer old = cluster.ownerOf(KEY);

      RedisServer promoted = cluster.killPrimary(old);
      assertThat(cluster.ownerOf(KEY)).isSameAs(promoted);
      assertThat(promoted.text("SET", KEY, "v")).isEqualTo("OK");

      cluster.rejoin(old);
      assertThat(cluster.replicasOf(promoted)).containsExactly(old);
      assertThat(old.call("DBSIZE")).isEqualTo(1L);
    }
  }

  @Test
  void aSlotMovesInTwoStepsEvenWithTlsAndAPassword() {
    try (PrivateCa ca = PrivateCa.create();
        RedisCluster cluster =
            RedisCluster.startTls(ca, "--requirepass", "secret", "--masterauth", "secret")) {
      assertThat(cluster.seedUris()).hasSize(6).allMatch(uri -> uri.startsWith("rediss://"));
      RedisServer source = cluster.ownerOf(KEY);
      RedisServer target = cluster.primaries().get(0);
      source.call("SET", KEY, "v");

      cluster.beginMove(cluster.slotOf(KEY), target);
      assertThatThrownBy(() -> source.call("GET", KEY)).hasMessageStartingWith("ASK");

      cluster.finishMove(cluster.slotOf(KEY), target);
      assertThatThrownBy(() -> source.call("GET", KEY)).hasMessageStartingWith("MOVED");
      assertThat(target.text("GET", KEY)).isEqualTo("v");

      cluster.moveSlot(cluster.slotOf(KEY), source);
      assertThat(source.text("GET", KEY)).isEqualTo("v");
    }
  }
}
