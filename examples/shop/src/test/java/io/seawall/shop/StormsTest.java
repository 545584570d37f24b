package io.seawall.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The shop as {@code ./dev shop} runs it. */
class StormsTest {
  @Test
  void stormsShowInTheConsole() {
    try (RedisServer redis = RedisServer.start();
        Instance shop =
            Instance.start("jdbc:h2:mem:storms", redis.uri(), new QueryCounter(), "demo")) {
      assertThat(shop.get("/").body()).contains("Start a storm");
      assertThat(shop.put("/storms/REDIS_DOWN", "").body()).contains("a Redis that it started");

      assertThat(shop.get("/products/1").statusCode()).isEqualTo(200);
      shop.app().getBean(Seawall.class).callers().ban("127.0.0.0/8");
      assertThat(shop.get("/products/1").statusCode()).isEqualTo(403);

      shop.put("/storms/PENETRATION", "");
      awaitInConsole(shop, "\"target\":\"203.0.113.");

      shop.put("/storms/DATABASE_DOWN", "");
      awaitInConsole(shop, "\"failing\":true");
    }
  }

  private static void awaitInConsole(Instance shop, String json) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> assertThat(shop.get("/actuator/seawall/api/fleet").body()).contains(json));
  }
}
