package io.seawall.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ShardingProxyTest {
  @Test
  void spreadsKeysOverItsShards() throws IOException {
    try (ShardingProxy proxy = ShardingProxy.start();
        Client client = new Client(proxy.port())) {
      for (int i = 0; i < 30; i++) {
        client.call("SET", "key" + i, i);
      }
      assertThat(client.call("MGET", "key1", "key2", "key29")).isEqualTo("1\n2\n29");
      assertThat(proxy.shards()).hasSize(3).allMatch(shard -> (Long) shard.call("DBSIZE") > 0);
    }
  }
}
