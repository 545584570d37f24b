package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spring.ConnectionTest.Greeter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** What a user reads after one of the usual mistakes: no stack trace, and no secret. */
class MistakesTest {
  @Configuration(proxyBeanMethods = false)
  @Import(Greeter.class)
  static class OwnFactory {
    @Bean
    RedisConnectionFactory factory() {
      var neverConnected = new LettuceConnectionFactory("127.0.0.1", Apps.REDIS.port());
      neverConnected.setEarlyStartup(false);
      neverConnected.setAutoStartup(false);
      return neverConnected;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          seawall.redis.uri=redis://:hunter2@127.0.0.1:1 | Under seawall.redis there are: behind-proxy, enabled, timeout, uris
          seawall.redis=redis://:hunter2@127.0.0.1:1 | Under seawall.redis there are
          seawall.redis.uris=:hunter2@127.0.0.1:1 | The Redis URI is malformed
          spring.data.redis.url=redis://:hunter2 @127.0.0.1:1 | percent-encoded
          seawall.alerts.slak=http://127.0.0.1:1/hunter2 | Did you mean seawall.alerts.slack?
          seawall.alerts.slack.url=http://127.0.0.1:1/hunter2 | Write seawall.alerts.slack, with nothing
          seawall.alerts.webhook=127.0.0.1:1/hunter2 | https://host/path
          seawall.alerts.ding-talk-secret=hunter2 | without ding-talk
          seawall.alerts.thresholds.low-hit-rate=80 | at most 1
          seawall.alerts.disabled=hotkeys | HOT_KEY
          seawall.caches.greetings.local-sise=1 | Did you mean seawall.caches.greetings.local-size?
          seawall.default.ttl=1m | Did you mean seawall.defaults?
          seawall.caches.greetigns.ttl=1m | Did you mean 'greetings'?
          seawall.defaults.ttl=ten | seawall.defaults.ttl
          """)
  void aBadProperty(String property, String remedy) {
    assertThat(report(Greeter.class, property)).contains(remedy);
  }

  @Test
  void aWrongPassword() {
    try (RedisServer redis = RedisServer.start("--requirepass", "right")) {
      assertThat(
              report(
                  Greeter.class,
                  "spring.data.redis.host=127.0.0.1",
                  "spring.data.redis.port=" + redis.port(),
                  "spring.data.redis.password=hunter2",
                  "seawall.redis.timeout=5s"))
          .contains("Redis refused the credentials", "password under spring.data.redis");
    }
  }

  @Test
  void aWrongPortOnlyWarnsSinceItMayBeAnOutage() {
    try (FaultProxy closed = FaultProxy.to(Apps.REDIS.port())) {
      closed.cut();
      String url = "spring.data.redis.url=" + closed.uri();

      assertThat(Apps.logOf(() -> Apps.start(Greeter.class, url).close()))
          .contains("starts without Redis", "under spring.data.redis");
    }
  }

  @Test
  void aTypeThatCannotBeStored() {
    assertThat(report(StartupTest.Unstorable.class)).contains("Unstorable.names");
  }

  @Test
  void aConnectionFactoryThatSeawallCannotRead() {
    assertThat(report(OwnFactory.class)).contains("RedisConnectionFactory", "seawall.redis.uris");
    Apps.start(OwnFactory.class, "seawall.redis.enabled=false").close();
  }

  @Test
  void aKeyPrefixThatWouldNoLongerKeepDeploymentsApart() {
    String prefix = "spring.cache.redis.key-prefix=staging:";

    assertThat(report(Greeter.class, Apps.fleet(prefix))).contains("Set seawall.namespace");
    Apps.start(Greeter.class, Apps.fleet(prefix, "seawall.namespace=staging")).close();
  }

  private static String report(Class<?> beans, String... properties) {
    String log = Apps.logOf(() -> assertThatThrownBy(() -> Apps.start(beans, properties)));
    assertThat(log).contains("APPLICATION FAILED TO START").doesNotContain("\tat ", "hunter2");
    return log.substring(log.indexOf("APPLICATION FAILED TO START"));
  }
}
