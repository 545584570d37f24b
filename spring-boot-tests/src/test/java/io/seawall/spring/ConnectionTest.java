package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.NodeStatus;
import io.seawall.Seawall;
import io.seawall.lab.PrivateCa;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.annotation.Cacheable;

class ConnectionTest {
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

  /** The interface is found by name, because the two lines of Boot call it differently. */
  @Test
  void aServiceConnectionComesBeforeTheProperties() throws Exception {
    Class<?> details =
        Apps.firstPresent(
            "org.springframework.boot.autoconfigure.data.redis.RedisConnectionDetails",
            "org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails");
    try (RedisServer redis = RedisServer.start()) {
      Object server =
          Class.forName(details.getName() + "$Standalone")
              .getMethod("of", String.class, int.class, int.class)
              .invoke(null, "127.0.0.1", redis.port(), 5);
      Object bean =
          new ProxyFactory(
                  details,
                  (MethodInterceptor)
                      call -> call.getMethod().getName().equals("getStandalone") ? server : null)
              .getProxy();
      connect(
          Apps.builder().initializers(app -> app.getBeanFactory().registerSingleton("redis", bean)),
          "url=" + Apps.REDIS.uri());

      assertThat(redis.info("keyspace")).containsOnlyKeys("db5");
    }
  }

  @Test
  void seawallMayHaveARedisOfItsOwn() {
    try (RedisServer redis = RedisServer.start()) {
      connect(Apps.builder("seawall.redis.uris=" + redis.uri()), "url=" + Apps.REDIS.uri());

      assertThat(redis.text("SCAN", 0, "COUNT", 1000)).contains("greetings");
    }
  }

  private static void connect(String... redisProperties) {
    connect(Apps.builder(), redisProperties);
  }

  private static void connect(SpringApplicationBuilder builder, String... redisProperties) {
    Stream.of(redisProperties).forEach(it -> builder.properties("spring.data.redis." + it));
    builder.properties("spring.application.name=my-shop", "seawall.redis.timeout=5s");
    try (var app = builder.sources(Apps.Small.class, Greeter.class).run()) {
      Apps.until(() -> app.getBean(Seawall.class).status().redis() == NodeStatus.RedisState.UP);
      assertThat(app.getBean(Greeter.class).greet("a")).isEqualTo("hello a");
    }
  }

  private static String nodes(List<RedisServer> servers) {
    return servers.stream().map(it -> "127.0.0.1:" + it.port()).collect(Collectors.joining(","));
  }
}
