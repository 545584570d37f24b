package io.seawall.spring.config;

import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.data.redis.RedisConnectionDetails;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reads a service connection of Boot 3, such as Docker Compose and Testcontainers supply. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(RedisConnectionDetails.class)
class Boot3Connection {
  /** Boot's own bean only repeats the properties, with localhost where they are silent. */
  @Bean
  RedisAddress.ServiceConnection seawallServiceConnection(
      ObjectProvider<RedisConnectionDetails> beans) {
    return () ->
        beans.stream()
            .filter(it -> !it.getClass().getSimpleName().equals("PropertiesRedisConnectionDetails"))
            .findFirst()
            .map(Boot3Connection::address)
            .orElse(null);
  }

  private static RedisAddress address(RedisConnectionDetails details) {
    var login = new RedisAddress.Login(details.getUsername(), details.getPassword());
    var sentinel = details.getSentinel();
    var cluster = details.getCluster();
    if (sentinel != null) {
      var sentinels =
          new RedisAddress.Sentinels(
              sentinel.getMaster(),
              new RedisAddress.Login(sentinel.getUsername(), sentinel.getPassword()));
      SslBundle ssl = sentinel.getSslBundle();
      return new RedisAddress(
          nodes(sentinel.getNodes()), sentinel.getDatabase(), login, sentinels, ssl != null, ssl);
    } else if (cluster != null) {
      SslBundle ssl = cluster.getSslBundle();
      return new RedisAddress(nodes(cluster.getNodes()), 0, login, null, ssl != null, ssl);
    }
    var server = details.getStandalone();
    List<String> nodes = List.of(RedisAddress.node(server.getHost(), server.getPort()));
    SslBundle ssl = server.getSslBundle();
    return new RedisAddress(nodes, server.getDatabase(), login, null, ssl != null, ssl);
  }

  private static List<String> nodes(List<RedisConnectionDetails.Node> nodes) {
    return nodes.stream().map(it -> RedisAddress.node(it.host(), it.port())).toList();
  }
}
