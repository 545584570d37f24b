package io.seawall.spring.config;

import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reads a service connection of Boot 4, such as Docker Compose and Testcontainers supply. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(DataRedisConnectionDetails.class)
class Boot4Connection {
  /** Boot's own bean only repeats the properties, with localhost where they are silent. */
  @Bean
  RedisAddress.ServiceConnection seawallServiceConnection(
      ObjectProvider<DataRedisConnectionDetails> beans) {
    return () ->
        beans.stream()
            .filter(
                it -> !it.getClass().getSimpleName().equals("PropertiesDataRedisConnectionDetails"))
            .findFirst()
            .map(Boot4Connection::address)
            .orElse(null);
  }

  private static RedisAddress address(DataRedisConnectionDetails details) {
    var login = new RedisAddress.Login(details.getUsername(), details.getPassword());
    SslBundle ssl = details.getSslBundle();
    var sentinel = details.getSentinel();
    var cluster = details.getCluster();
    var server = details.getStandalone();
    if (sentinel != null) {
      var sentinels =
          new RedisAddress.Sentinels(
              sentinel.getMaster(),
              new RedisAddress.Login(sentinel.getUsername(), sentinel.getPassword()));
      return new RedisAddress(
          nodes(sentinel.getNodes()), sentinel.getDatabase(), login, sentinels, ssl != null, ssl);
    } else if (cluster != null) {
      return new RedisAddress(nodes(cluster.getNodes()), 0, login, null, ssl != null, ssl);
    } else if (server == null) {
      throw SpringRedis.noFixedReplicas();
    }
    List<String> nodes = List.of(RedisAddress.node(server.getHost(), server.getPort()));
    return new RedisAddress(nodes, server.getDatabase(), login, null, ssl != null, ssl);
  }

  private static List<String> nodes(List<DataRedisConnectionDetails.Node> nodes) {
    return nodes.stream().map(it -> RedisAddress.node(it.host(), it.port())).toList();
  }
}
