package io.seawall.spring.config;

import static java.util.Objects.requireNonNull;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.SslVerifyMode;
import io.seawall.RedisSettings;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.RedisPassword;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.util.ReflectionUtils;

/** Reads how one of Spring Data's connection factories reaches Redis. It opens no connection. */
final class FactoryReader {
  private static final String JEDIS =
      "org.springframework.data.redis.connection.jedis.JedisConnectionFactory";

  private FactoryReader() {}

  /** A subclass is refused, since it may choose another server for each call. */
  static RedisSettings read(Object factory) {
    if (factory.getClass() == LettuceConnectionFactory.class) {
      return lettuce((LettuceConnectionFactory) factory);
    } else if (factory.getClass().getName().equals(JEDIS)) {
      return jedis((JedisConnectionFactory) factory);
    }
    throw RedisErrors.unusableFactory("it is a " + factory.getClass().getName());
  }

  /**
   * The factory's settings, if it leads to this address and may know more about getting there.
   *
   * @param customized whether the application has changed what Boot puts into its factory
   */
  static Optional<RedisSettings> readIfItAdds(
      Object bean, RedisAddress address, boolean customized) {
    if (bean.getClass() != LettuceConnectionFactory.class) {
      return Optional.empty();
    }
    var factory = (LettuceConnectionFactory) bean;
    RedisAddress its = address(serversOf(factory), false);
    boolean adds =
        customized
            || factory.getClientConfiguration().getRedisCredentialsProviderFactory().isPresent();
    return adds
            && Set.copyOf(its.nodes()).equals(Set.copyOf(address.nodes()))
            && its.database() == address.database()
        ? Optional.of(lettuce(factory))
        : Optional.empty();
  }

  /** The getters say localhost for a master/replica list, and one constructor hides the user. */
  private static RedisConfiguration serversOf(LettuceConnectionFactory factory) {
    return (RedisConfiguration)
        requireNonNull(new DirectFieldAccessor(factory).getPropertyValue("configuration"));
  }

  private static RedisSettings lettuce(LettuceConnectionFactory factory) {
    LettuceClientConfiguration client = factory.getClientConfiguration();
    if (client.isStartTls()) {
      throw RedisErrors.unusableFactory("it uses StartTLS");
    }
    var servers = serversOf(factory);
    RedisSettings settings = settings(servers, client.isUseSsl(), client.getVerifyMode());
    client
        .getRedisCredentialsProviderFactory()
        .map(providers -> providers.createCredentialsProvider(servers))
        .ifPresent(settings::credentialsProvider);
    if (client.isUseSsl()) {
      client.getClientOptions().map(ClientOptions::getSslOptions).ifPresent(settings::ssl);
    }
    // They may hold a resolver, without which the address leads elsewhere.
    client.getClientResources().ifPresent(settings::resources);
    return settings;
  }

  private static RedisSettings jedis(JedisConnectionFactory factory) {
    JedisClientConfiguration client = factory.getClientConfiguration();
    if (client.isUseSsl()
        && (client.getSslSocketFactory().isPresent()
            || client.getSslParameters().isPresent()
            || client.getHostnameVerifier().isPresent())) {
      throw RedisErrors.unusableFactory("Jedis's TLS settings do not carry over to Lettuce");
    } else if (Stream.of(JedisClientConfiguration.class.getMethods())
        .anyMatch(getter -> givesCustomizer(getter, client))) {
      throw RedisErrors.unusableFactory(
          "a customizer may change its credentials or its TLS settings");
    }
    Object servers =
        factory.isRedisSentinelAware()
            ? factory.getSentinelConfiguration()
            : factory.isRedisClusterAware()
                ? factory.getClusterConfiguration()
                : factory.getStandaloneConfiguration();
    return settings(requireNonNull(servers), client.isUseSsl(), SslVerifyMode.FULL);
  }

  /** Spring Data Redis 3 has one such getter, and 4 has others. */
  private static boolean givesCustomizer(Method getter, JedisClientConfiguration client) {
    return getter.getName().endsWith("Customizer")
        && ReflectionUtils.invokeMethod(getter, client) instanceof Optional<?> customizer
        && customizer.isPresent();
  }

  private static RedisSettings settings(Object servers, boolean tls, SslVerifyMode verification) {
    RedisAddress address = address(servers, tls);
    return RedisErrors.explained(() -> address.toSettings(verification));
  }

  private static RedisAddress address(Object servers, boolean tls) {
    if (servers instanceof RedisStandaloneConfiguration server) {
      List<String> nodes = List.of(RedisAddress.node(server.getHostName(), server.getPort()));
      var login = login(server.getUsername(), server.getPassword());
      return new RedisAddress(nodes, server.getDatabase(), login, null, tls, null);
    } else if (servers instanceof RedisSentinelConfiguration group) {
      var sentinels =
          new RedisAddress.Sentinels(
              requireNonNull(requireNonNull(group.getMaster()).getName()),
              login(group.getSentinelUsername(), group.getSentinelPassword()));
      var login = login(group.getUsername(), group.getPassword());
      return new RedisAddress(
          nodes(group.getSentinels()), group.getDatabase(), login, sentinels, tls, null);
    } else if (servers instanceof RedisClusterConfiguration cluster) {
      var login = login(cluster.getUsername(), cluster.getPassword());
      return new RedisAddress(nodes(cluster.getClusterNodes()), 0, login, null, tls, null);
    }
    throw RedisErrors.unusableFactory("its address is a " + servers.getClass().getSimpleName());
  }

  private static RedisAddress.Login login(@Nullable String user, RedisPassword password) {
    return new RedisAddress.Login(user, password.map(String::new).orElse(null));
  }

  private static List<String> nodes(Collection<RedisNode> nodes) {
    return nodes.stream()
        .map(it -> RedisAddress.node(requireNonNull(it.getHost()), requireNonNull(it.getPort())))
        .toList();
  }
}
