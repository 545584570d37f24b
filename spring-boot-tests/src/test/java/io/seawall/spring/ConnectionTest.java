package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lettuce.core.RedisURI;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.SocketAddressResolver;
import io.seawall.NodeStatus;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.lab.PrivateCa;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.annotation.Cacheable;

class ConnectionTest {
  /** Takes redis_cache for this machine, and looks up no name. */
  private static final ClientResources LOOPBACK =
      resolving(
          uri -> {
            assertThat(uri.getHost()).isIn("redis_cache", "127.0.0.1");
            return new InetSocketAddress("127.0.0.1", uri.getPort());
          });

  /** One cached method, so that each application starts quickly. */
  static class Greeter {
    @Cacheable("greetings")
    public String greet(String name) {
      return "hello " + name;
    }
  }

  @Test
  void withoutRedisItSaysSoAndRunsInOneProcess() {
    String log =
        Apps.logOf(
            () -> {
              try (var app = Apps.start(Greeter.class)) {
                app.getBean(Greeter.class).greet("a");
                assertThat(Apps.cache(app, "greetings").get("a")).isNotNull();
              }
            });

    assertThat(log).contains("No Redis is configured", "spring.data.redis.host");
  }

  @Test
  void hostPortDatabaseAndCredentials() {
    try (RedisServer redis = RedisServer.start("--requirepass", "p@ss word")) {
      redis.call("ACL", "SETUSER", "app", "on", ">s:cr%t", "~*", "&*", "+@all");
      connect("host=127.0.0.1", "port=" + redis.port(), "password=p@ss word", "database=3");
      connect("url=redis://app:s:cr%25t@127.0.0.1:" + redis.port() + "/4");
      connect("url=redis://p%40ss%20word@127.0.0.1:" + redis.port());

      assertThat(redis.info("keyspace")).containsOnlyKeys("db0", "db3", "db4");
      assertThat(redis.text("SCAN", 0, "COUNT", 1000)).contains("my-shop").contains("greetings");
    }
  }

  @Test
  void aMalformedUrlFailsWithoutShowingItsPassword() {
    Throwable failure = catchThrowable(() -> connect("url=redis://:se cret@127.0.0.1:1"));

    assertThat(Apps.story(failure)).contains("spring.data.redis.url").doesNotContain("cret");
  }

  @Test
  void sentinel() {
    try (SentinelGroup group = SentinelGroup.start()) {
      connect(
          "sentinel.master=" + SentinelGroup.NAME,
          "sentinel.nodes=" + nodes(group.sentinels()),
          "database=2");

      assertThat(group.primary().info("keyspace")).containsOnlyKeys("db2");
    }
  }

  @Test
  void aClusterBehindTlsWithAnSslBundle() {
    try (PrivateCa ca = PrivateCa.create();
        RedisCluster cluster = RedisCluster.startTls(ca)) {
      String trust = "spring.ssl.bundle.pem.lab.truststore.certificate=file:" + ca.caFile();
      connect(Apps.builder(trust), "cluster.nodes=" + nodes(cluster.primaries()), "ssl.bundle=lab");

      assertThat(cluster.primaries()).anyMatch(server -> !server.info("keyspace").isEmpty());
    }
  }

  @Test
  void aServiceConnectionComesBeforeTheProperties() throws Exception {
    try (RedisServer redis = RedisServer.start()) {
      connect(withServiceConnection("127.0.0.1", redis.port()), "url=" + Apps.REDIS.uri());

      assertThat(redis.info("keyspace")).containsOnlyKeys("db5");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spring.data.redis.host=redis_cache",
        "spring.data.redis.url=redis://:p%40ss@redis_cache:PORT/2",
        "seawall.redis.uris=redis://:p%40ss@redis_cache:PORT/2"
      })
  void aHostWithAnUnderscore(String address) {
    try (RedisServer redis = RedisServer.start("--requirepass", "p@ss")) {
      String property = address.replace("PORT", String.valueOf(redis.port()));
      connect(
          onLoopback(Apps.builder(property)),
          "port=" + redis.port(),
          "password=p@ss",
          "database=2");

      assertThat(redis.info("keyspace")).containsOnlyKeys("db2");
    }
  }

  @Test
  void aServiceConnectionWithAnUnderscore() throws Exception {
    try (RedisServer redis = RedisServer.start()) {
      connect(onLoopback(withServiceConnection("redis_cache", redis.port())));

      assertThat(redis.info("keyspace")).containsOnlyKeys("db5");
    }
  }

  @Test
  void clusterNodesWithAnUnderscore() {
    try (RedisCluster cluster = RedisCluster.start()) {
      String nodes = nodes(cluster.primaries()).replace("127.0.0.1", "redis_cache");
      connect(onLoopback(Apps.builder()), "cluster.nodes=" + nodes);

      assertThat(cluster.primaries()).anyMatch(ConnectionTest::hasGreeting);
    }
  }

  @Test
  void sentinelsWithAnUnderscore() {
    try (SentinelGroup group = SentinelGroup.start()) {
      String nodes = nodes(group.sentinels()).replace("127.0.0.1", "redis_cache");
      connect(
          onLoopback(Apps.builder()),
          "sentinel.master=" + SentinelGroup.NAME,
          "sentinel.nodes=" + nodes);

      assertThat(group.primary()).matches(ConnectionTest::hasGreeting);
    }
  }

  @Test
  void seawallMayHaveARedisOfItsOwn() {
    try (RedisServer redis = RedisServer.start()) {
      connect(Apps.builder("seawall.redis.uris=" + redis.uri()), "url=" + Apps.REDIS.uri());

      assertThat(redis.text("SCAN", 0, "COUNT", 1000)).contains("greetings");
    }
  }

  @AfterAll
  static void stopResolver() {
    LOOPBACK.shutdown();
  }

  static ClientResources resolving(Function<RedisURI, SocketAddress> resolver) {
    return ClientResources.builder()
        .socketAddressResolver(
            new SocketAddressResolver() {
              @Override
              public SocketAddress resolve(RedisURI uri) {
                return resolver.apply(uri);
              }
            })
        .build();
  }

  static boolean hasGreeting(RedisServer redis) {
    return redis.text("KEYS", "*").contains(":greetings:");
  }

  /** No property sets a resolver, so it is added to the settings that the starter has made. */
  private static SpringApplicationBuilder onLoopback(SpringApplicationBuilder builder) {
    SeawallCustomizer resolver =
        seawall ->
            ((RedisSettings) new DirectFieldAccessor(seawall).getPropertyValue("redis"))
                .resources(LOOPBACK);
    return builder.initializers(app -> app.getBeanFactory().registerSingleton("dns", resolver));
  }

  /** The interface is found by name, because the two lines of Boot call it differently. */
  private static SpringApplicationBuilder withServiceConnection(String host, int port)
      throws Exception {
    Class<?> details =
        Apps.firstPresent(
            "org.springframework.boot.autoconfigure.data.redis.RedisConnectionDetails",
            "org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails");
    Object server =
        Class.forName(details.getName() + "$Standalone")
            .getMethod("of", String.class, int.class, int.class)
            .invoke(null, host, port, 5);
    Object bean =
        new ProxyFactory(
                details,
                (MethodInterceptor)
                    call -> call.getMethod().getName().equals("getStandalone") ? server : null)
            .getProxy();
    return Apps.builder()
        .initializers(app -> app.getBeanFactory().registerSingleton("redis", bean));
  }

  private static void connect(String... redisProperties) {
    connect(Apps.builder(), redisProperties);
  }

  static void connect(SpringApplicationBuilder builder, String... redisProperties) {
    Stream.of(redisProperties).forEach(it -> builder.properties("spring.data.redis." + it));
    builder.properties("spring.application.name=my-shop", "seawall.redis.timeout=5s");
    try (var app = builder.sources(Apps.Small.class, Greeter.class).run()) {
      Apps.until(() -> app.getBean(Seawall.class).status().redis() == NodeStatus.RedisState.UP);
      assertThat(app.getBean(Greeter.class).greet("a")).isEqualTo("hello a");
    }
  }

  static String nodes(List<RedisServer> servers) {
    return servers.stream().map(it -> "127.0.0.1:" + it.port()).collect(Collectors.joining(","));
  }
}
