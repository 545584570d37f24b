package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spring.ConnectionTest.Greeter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user reads after one of the usual mistakes: no stack trace, and no secret. */
class MistakesTest {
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

  private static String report(Class<?> beans, String... properties) {
    return report(() -> Apps.start(beans, properties));
  }

  static String report(Runnable start) {
    String log = Apps.logOf(() -> assertThatThrownBy(start::run));
    assertThat(log).contains("APPLICATION FAILED TO START").doesNotContain("\tat ", "hunter2");
    return log.substring(log.indexOf("APPLICATION FAILED TO START"));
  }
}
