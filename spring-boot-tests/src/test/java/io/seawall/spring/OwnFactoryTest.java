package io.seawall.spring;

import static io.seawall.spring.ConnectionTest.connect;
import static io.seawall.spring.ConnectionTest.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.SslOptions;
import io.lettuce.core.resource.ClientResources;
import io.micrometer.core.instrument.MeterRegistry;
import io.seawall.Seawall;
import io.seawall.lab.PrivateCa;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import io.seawall.spring.ConnectionTest.Greeter;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.CacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.RedisStaticMasterReplicaConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration.LettuceClientConfigurationBuilder;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.connection.lettuce.RedisCredentialsProviderFactory;

/** Applications that say where Redis is with a bean. The starter's own tests cover Jedis. */
class OwnFactoryTest {
  private final RedisServer redis = RedisServer.start();

  @Configuration(proxyBeanMethods = false)
  static class NeedsTheManager {
    @Bean
    RedisConnectionFactory factory(CacheManager manager, Greeter greeter, RedisServer redis) {
      return factoryFor(redis);
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class NeedsTheNode {
    @Bean
    RedisConnectionFactory factory(Seawall seawall, RedisServer redis) {
      return factoryFor(redis);
    }
  }

  /** As one does that times its commands. The registry in turn gets the node's meters. */
  @Configuration(proxyBeanMethods = false)
  static class NeedsMeters {
    @Bean
    RedisConnectionFactory factory(MeterRegistry meters, RedisServer redis) {
      return factoryFor(redis);
    }
  }

  @AfterEach
  void stopRedis() {
    redis.close();
  }

  @Test
  void addressDatabaseAndCredentials() {
    redis.call("ACL", "SETUSER", "app", "on", ">s:cr%t", "~*", "&*", "+@all");
    redis.call("ACL", "SETUSER", "default", "-eval", "-evalsha");
    var server = server(redis);
    server.setDatabase(3);
    server.setUsername("app");
    server.setPassword("s:cr%t");

    // With this constructor, the factory's getStandaloneConfiguration() is not what it uses.
    connect(with(new LettuceConnectionFactory((RedisConfiguration) server)));

    assertThat(redis.info("keyspace")).containsOnlyKeys("db3");
  }

  @Test
  void sentinel() {
    try (SentinelGroup group = SentinelGroup.start()) {
      var sentinels =
          new RedisSentinelConfiguration(
              SentinelGroup.NAME, Set.of(nodes(group.sentinels()).split(",")));
      sentinels.setDatabase(2);
      connect(with(new LettuceConnectionFactory(sentinels)));

      assertThat(group.primary().info("keyspace")).containsOnlyKeys("db2");
    }
  }

  @Test
  void aClusterBehindTlsWithAPrivateCa() {
    try (PrivateCa ca = PrivateCa.create();
        RedisCluster cluster = RedisCluster.startTls(ca)) {
      SslOptions trust = SslOptions.builder().trustManager(ca.caFile().toFile()).build();
      var client =
          LettuceClientConfiguration.builder()
              .clientOptions(ClientOptions.builder().sslOptions(trust).build())
              .useSsl()
              .build();
      var members = new RedisClusterConfiguration(List.of(nodes(cluster.primaries()).split(",")));
      connect(with(new LettuceConnectionFactory(members, client)));

      assertThat(cluster.primaries()).anyMatch(ConnectionTest::hasGreeting);
    }
  }

  @Test
  void tlsWithoutVerification() {
    try (PrivateCa ca = PrivateCa.create();
        RedisServer secure = RedisServer.startTls(ca)) {
      var client = LettuceClientConfiguration.builder().useSsl().disablePeerVerification().build();
      connect(with(new LettuceConnectionFactory(server(secure), client)));

      assertThat(secure).matches(ConnectionTest::hasGreeting);
    }
  }

  @Test
  void theFactorysResolverIsUsed() {
    ClientResources resources =
        ConnectionTest.resolving(uri -> new InetSocketAddress("127.0.0.1", redis.port()));
    try {
      var client = LettuceClientConfiguration.builder().clientResources(resources).build();
      connect(with(new LettuceConnectionFactory(server(Apps.REDIS), client)));

      assertThat(redis).matches(ConnectionTest::hasGreeting);
    } finally {
      resources.shutdown();
    }
  }

  @Test
  void tokensAndAResolverFromBootsCustomizer() {
    var tokens = onlyTokensSignIn();
    ClientResources resources =
        ConnectionTest.resolving(uri -> new InetSocketAddress("127.0.0.1", redis.port()));
    Class<?> type =
        Apps.firstPresent(
            "org.springframework.boot.autoconfigure.data.redis.LettuceClientConfigurationBuilderCustomizer",
            "org.springframework.boot.data.redis.autoconfigure.LettuceClientConfigurationBuilderCustomizer");
    Consumer<LettuceClientConfigurationBuilder> customize =
        client -> client.redisCredentialsProviderFactory(tokens).clientResources(resources);
    Object customizer =
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("customize")) {
                return method.invoke(customize, arguments);
              }
              customize.accept((LettuceClientConfigurationBuilder) arguments[0]);
              return null;
            });
    try {
      connect(
          Apps.builder()
              .initializers(app -> app.getBeanFactory().registerSingleton("tokens", customizer))
              .sources(Apps.autoConfiguration("Redis", "DataRedis")),
          "url=" + Apps.REDIS.uri());
      assertThat(redis).matches(ConnectionTest::hasGreeting);
    } finally {
      resources.shutdown();
    }
  }

  @Test
  void tokensOfAFactoryForTheServerThatPropertiesName() {
    var client =
        LettuceClientConfiguration.builder()
            .redisCredentialsProviderFactory(onlyTokensSignIn())
            .build();

    connect(with(new LettuceConnectionFactory(server(redis), client)), "url=" + redis.uri());

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  private RedisCredentialsProviderFactory onlyTokensSignIn() {
    redis.call("ACL", "SETUSER", "app", "on", ">token", "~*", "&*", "+@all");
    redis.call("ACL", "SETUSER", "default", "-eval", "-evalsha");
    return new RedisCredentialsProviderFactory() {
      @Override
      public RedisCredentialsProvider createCredentialsProvider(RedisConfiguration servers) {
        return RedisCredentialsProvider.from(() -> RedisCredentials.just("app", "token"));
      }
    };
  }

  @Test
  void bootsFactoryMadeFromAConfigurationBean() {
    connect(
        Apps.builder()
            .initializers(app -> app.getBeanFactory().registerSingleton("server", server(redis)))
            .sources(Apps.autoConfiguration("Redis", "DataRedis")));

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  @Test
  void propertiesThatNameAServerComeFirst() {
    connect(with(factoryFor(Apps.REDIS)), "url=" + redis.uri());

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  @Test
  void propertiesThatNameNoServerDoNot() {
    connect(with(factoryFor(redis)), "database=7", "password=other");

    assertThat(redis.info("keyspace")).containsOnlyKeys("db0");
  }

  @Test
  void thePrimaryOfSeveral() {
    connect(
        with(factoryFor(Apps.REDIS))
            .initializers(
                (GenericApplicationContext app) ->
                    app.registerBean(
                        "primary",
                        RedisConnectionFactory.class,
                        () -> factoryFor(redis),
                        bean -> bean.setPrimary(true))));

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  @Test
  void aFactoryThatNeedsTheCacheManager() {
    connect(withServer(NeedsTheManager.class));

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  @Test
  void aFactoryThatNeedsTheMeterRegistry() {
    connect(
        withServer(NeedsMeters.class)
            .sources(
                Apps.autoConfiguration("Metrics"), Apps.autoConfiguration("SimpleMetricsExport")));

    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  @Test
  void aFactoryThatNeedsTheNodeIsRefusedUnlessACustomizerNamesRedis() {
    assertThat(MistakesTest.report(() -> connect(withServer(NeedsTheNode.class))))
        .contains("RedisConnectionFactory", "seawall.redis.uris");

    SeawallCustomizer address = seawall -> seawall.redis(redis.uri());
    connect(
        withServer(NeedsTheNode.class)
            .initializers(app -> app.getBeanFactory().registerSingleton("address", address)));
    assertThat(redis).matches(ConnectionTest::hasGreeting);
  }

  static Stream<Arguments> unreadable() {
    var server = server(Apps.REDIS);
    var startTls = LettuceClientConfiguration.builder().useSsl().startTls().build();
    var replicas = new RedisStaticMasterReplicaConfiguration("127.0.0.1", Apps.REDIS.port());
    return Stream.of(
        Arguments.of("OwnFactoryTest$", List.of(new LettuceConnectionFactory(server) {})),
        Arguments.of("none is primary", List.of(factoryFor(Apps.REDIS), factoryFor(Apps.REDIS))),
        Arguments.of("StartTLS", List.of(new LettuceConnectionFactory(server, startTls))),
        Arguments.of("MasterReplica", List.of(new LettuceConnectionFactory(replicas))));
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void whatCannotBeReadIsRefused(String reason, List<RedisConnectionFactory> factories) {
    var beans = factories.toArray(RedisConnectionFactory[]::new);

    assertThat(MistakesTest.report(() -> connect(with(beans))))
        .contains("RedisConnectionFactory", reason, "seawall.redis.uris");
    connect(with(beans).properties("seawall.redis.uris=" + redis.uri()));
    with(beans)
        .properties("seawall.redis.enabled=false")
        .sources(Apps.Small.class, Greeter.class)
        .run()
        .close();
  }

  private SpringApplicationBuilder withServer(Class<?> beans) {
    return Apps.builder()
        .initializers(app -> app.getBeanFactory().registerSingleton("server", redis))
        .sources(beans);
  }

  private static SpringApplicationBuilder with(RedisConnectionFactory... factories) {
    return Apps.builder()
        .initializers(
            (GenericApplicationContext app) -> {
              for (RedisConnectionFactory factory : factories) {
                app.registerBean(factory.toString(), RedisConnectionFactory.class, () -> factory);
              }
            });
  }

  private static RedisStandaloneConfiguration server(RedisServer redis) {
    return new RedisStandaloneConfiguration("127.0.0.1", redis.port());
  }

  private static LettuceConnectionFactory factoryFor(RedisServer redis) {
    return new LettuceConnectionFactory(server(redis));
  }
}
