package io.seawall.spring.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import java.time.Duration;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;

/** Here and not with the other tests of the starter, which show that it needs no Jedis. */
class JedisFactoryTest {
  @Test
  void addressDatabaseAndCredentials() {
    try (RedisServer redis = RedisServer.start("--requirepass", "other")) {
      redis.call("ACL", "SETUSER", "app", "on", ">s:cr%t", "~*", "&*", "+@all");
      var server = new RedisStandaloneConfiguration("127.0.0.1", redis.port());
      server.setDatabase(3);
      server.setUsername("app");
      server.setPassword("s:cr%t");
      connect(new JedisConnectionFactory(server));

      assertThat(redis.info("keyspace")).containsOnlyKeys("db3");
    }
  }

  @Test
  void sentinel() {
    try (SentinelGroup group = SentinelGroup.start()) {
      var sentinels = new RedisSentinelConfiguration().master(SentinelGroup.NAME);
      group.sentinels().forEach(it -> sentinels.sentinel("127.0.0.1", it.port()));
      sentinels.setDatabase(2);
      connect(new JedisConnectionFactory(sentinels));

      assertThat(group.primary().info("keyspace")).containsOnlyKeys("db2");
    }
  }

  @Test
  void cluster() {
    try (RedisCluster cluster = RedisCluster.start()) {
      int port = cluster.primaries().get(0).port();
      connect(
          new JedisConnectionFactory(
              new RedisClusterConfiguration().clusterNode("127.0.0.1", port)));

      assertThat(cluster.primaries()).allMatch(server -> !server.info("keyspace").isEmpty());
    }
  }

  @Test
  void whatCannotBeCarriedOverIsRefused() {
    var server = new RedisStandaloneConfiguration("127.0.0.1", 1);
    var tls = JedisClientConfiguration.builder().useSsl().sslParameters(new SSLParameters());
    var customized = JedisClientConfiguration.builder().customize(client -> client.user("app"));

    assertThatThrownBy(() -> FactoryReader.read(new JedisConnectionFactory(server, tls.build())))
        .hasMessageContaining("Jedis's TLS settings");
    assertThatThrownBy(
            () -> FactoryReader.read(new JedisConnectionFactory(server, customized.build())))
        .hasMessageContaining("a customizer");
  }

  private static void connect(JedisConnectionFactory factory) {
    var settings = FactoryReader.read(factory).timeout(Duration.ofSeconds(5));
    try (Seawall node = Seawall.builder().redis(settings).build()) {
      await().until(() -> node.status().redis() == RedisState.UP);
    }
  }
}
