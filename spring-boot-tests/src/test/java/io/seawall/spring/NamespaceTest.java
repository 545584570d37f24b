package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.lab.ShardingProxy;
import io.seawall.spring.ConnectionTest.Greeter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Which applications share their entries, and when one has to say so. */
class NamespaceTest {
  private static final String REGISTRY = "#seawall:registry:1";
  private static final String PREFIX = "spring.cache.redis.key-prefix=";

  private final RedisServer redis = RedisServer.start();
  private final List<ConfigurableApplicationContext> apps = new ArrayList<>();

  static class Counter {
    @Cacheable("counts")
    public int count(String text) {
      return text.length();
    }
  }

  @Import(Greeter.class)
  static class Customized {
    @Bean
    SeawallCustomizer namespace() {
      return seawall -> seawall.namespace("admin");
    }
  }

  @Import(Greeter.class)
  static class OwnNode {
    @Bean
    Seawall node(Environment environment) {
      return Seawall.builder().redis(environment.getProperty("spring.data.redis.url")).build();
    }
  }

  @AfterEach
  void stop() {
    apps.forEach(ConfigurableApplicationContext::close);
    redis.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop | seawall.enabled=true
          prefix:staging: | spring.cache.redis.key-prefix=staging:
          prefix:eu:staging:: | spring.cache.redis.keyPrefix=eu:staging::
          prefix:staging_ | spring.cache.redis.key-prefix=staging_
          prefix::: | spring.cache.redis.key-prefix=::
          shop | spring.cache.redis.key-prefix=
          shop | spring.cache.redis.key-prefix=staging: spring.cache.redis.use-key-prefix=false
          mine | spring.cache.redis.key-prefix=staging: seawall.namespace=mine
          """)
  void whereTheNamespaceComesFrom(String namespace, String properties) {
    Seawall node = start("shop", Greeter.class, properties.split(" ")).getBean(Seawall.class);

    assertThat(node.monitor().fleet().namespace()).isEqualTo(namespace);
  }

  @Test
  void applicationsShareExactlyIfTheirKeyPrefixesAreTheSame() {
    var shop = start("shop", Greeter.class, PREFIX + "live:");
    var admin = start("admin", Greeter.class, PREFIX + "live:");
    var staging = start("shop", Greeter.class, PREFIX + "staging:");

    shop.getBean(Greeter.class).greet("a");

    assertThat(Apps.cache(admin, "greetings").get("a")).isNotNull();
    assertThat(Apps.cache(staging, "greetings").get("a")).isNull();
  }

  @Test
  void keyPrefixesThatDifferInColonsOrEqualAnApplicationsNameStayApart() {
    for (String prefix : List.of("", "shop", "shop:", "shop::")) {
      var greetings = Apps.cache(start("shop", Greeter.class, PREFIX + prefix), "greetings");

      assertThat(greetings.get("a")).as("under the prefix '%s'", prefix).isNull();
      greetings.put("a", prefix);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondApplicationWithTheSameCacheHasToChoose(boolean lazy) {
    start("shop", Greeter.class);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(
              MistakesTest.report(
                  () -> start("admin", Greeter.class, "spring.main.lazy-initialization=" + lazy)))
          .contains("'shop'", "[greetings]", "seawall.namespace=shop", "seawall.namespace=admin");
    }
  }

  @Test
  void eitherRemedyStartsAndDoesWhatItSays() {
    var shop = start("shop", Greeter.class);
    var sharing = start("admin", Greeter.class, "seawall.namespace=shop");
    var apart = start("admin", Greeter.class, "seawall.namespace=admin");
    shop.getBean(Greeter.class).greet("a");

    assertThat(Apps.cache(apart, "greetings").get("a")).isNull();
    assertThat(Apps.cache(sharing, "greetings").get("a")).isNotNull();
    Apps.cache(sharing, "greetings").evict("a");
    Apps.until(() -> Apps.cache(shop, "greetings").get("a") == null);
  }

  @ParameterizedTest
  @ValueSource(classes = {Customized.class, OwnNode.class})
  void codeMayChooseTheNamespace(Class<?> beans) {
    start("shop", Greeter.class);
    start("admin", beans);

    assertThat(redis.call("ZCARD", REGISTRY)).isEqualTo(1L);
  }

  @Test
  void anApplicationThatHasClosedIsNoConflict() {
    start("shop", Greeter.class).close();

    assertThat(redis.call("EXISTS", REGISTRY)).isEqualTo(0L);
    start("admin", Greeter.class);
  }

  @Test
  void anEstablishedApplicationScalesWithAWarning() {
    start("shop", Greeter.class);
    var admin = start("admin", Counter.class);
    Apps.cache(admin, "greetings");
    Apps.until(() -> redis.text("ZRANGE", REGISTRY, 0, -1).contains("admin counts greetings"));

    assertThat(Apps.logOf(() -> start("shop", Greeter.class)))
        .contains("WARN", "'admin'", "seawall.namespace=admin", "seawall.namespace=shop");
  }

  @Test
  void anAclThatForbidsTheRegistryIsNoTrouble() {
    start("shop", Greeter.class);
    redis.call("ACL", "SETUSER", "app", "on", ">secret", "~admin:*", "&*", "+@all");
    String url = "spring.data.redis.url=" + redis.uri().replace("//", "//app:secret@");

    String log = Apps.logOf(() -> start("admin", Greeter.class, url));

    Seawall node = apps.get(1).getBean(Seawall.class);
    assertThat(redis.text("ACL", "LOG")).contains(REGISTRY);
    assertThat(log).doesNotContain("WARN", "ERROR");
    assertThat(node.status().redis()).isEqualTo(RedisState.UP);
    assertThat(node.status().lastRedisTrouble()).isNull();
  }

  @Test
  void behindAProxy() {
    try (ShardingProxy proxy = ShardingProxy.start()) {
      String[] address = {"seawall.redis.uris=" + proxy.uri(), "seawall.redis.behind-proxy=true"};
      try (var shop = start("shop", Greeter.class, address)) {
        assertThat(MistakesTest.report(() -> start("admin", Greeter.class, address)))
            .contains("'shop'");
        assertThat(shop.getBean(Seawall.class).status().redis()).isEqualTo(RedisState.UP);
      }
    }
  }

  private ConfigurableApplicationContext start(String name, Class<?> beans, String... more) {
    var app =
        Apps.builder(
                "spring.application.name=" + name,
                "spring.data.redis.url=" + redis.uri(),
                "seawall.redis.timeout=5s")
            .properties(more)
            .sources(Apps.Small.class, beans)
            .run();
    apps.add(app);
    return app;
  }
}
