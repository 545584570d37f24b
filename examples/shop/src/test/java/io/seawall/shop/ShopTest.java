package io.seawall.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seawall.lab.RedisServer;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.cache.CacheManager;

/** Two shops on one database and one Redis. Each test has products of its own. */
class ShopTest {
  private static final String DATABASE = "jdbc:h2:mem:shop";
  private static final QueryCounter QUERIES = new QueryCounter();

  private static RedisServer redis;
  private static Instance first;
  private static Instance second;

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
    first = Instance.start(DATABASE, redis.uri(), QUERIES);
    second = Instance.start(DATABASE, redis.uri(), QUERIES);
  }

  @AfterAll
  static void stop() {
    second.close();
    first.close();
    redis.close();
  }

  @Test
  void anUpdateOnOneInstanceReachesTheOther() {
    Runnable readOldRow =
        () -> {
          assertThat(second.get("/products/1").body()).contains("Teapot no. 1<", "$10.01");
          assertThat(second.get("/products/1/stock").body()).isEqualTo("{\"stock\":20}");
          assertThat(second.get("/cart?ids=1").body()).contains("\"totalCents\":1001");
        };
    assertThat(QUERIES.during(readOldRow)).as("the cart shares the page's entry").isEqualTo(2);
    assertThat(QUERIES.during(readOldRow)).isZero();

    assertThat(first.put("/products/1", change("Kettle", 2500, 7)).statusCode()).isEqualTo(204);

    // The stock is strict, so it is right at once. The local copies of the rest follow.
    assertThat(second.get("/products/1/stock").body()).isEqualTo("{\"stock\":7}");
    eventually(
        () -> {
          assertThat(second.get("/products/1").body()).contains("Kettle", "$25.00");
          assertThat(second.get("/cart?ids=1").body()).contains("\"totalCents\":2500");
        });
  }

  @Test
  void oneEditReachesThePageTheShelvesAndEveryCartWithTheProductAndNothingElse() {
    List<Long> spared = List.of(502L, 503L);
    List<List<Long>> carts = List.of(List.of(501L, 502L), List.of(503L, 501L, 501L), spared);
    eventually(
        () -> {
          carts.forEach(ids -> second.app().getBean(Carts.class).price(ids));
          List.of(15, 16, 17).forEach(dollars -> second.get("/shelves/" + dollars));
          assertThat(carts).allMatch(ids -> isCached("carts", ids));
          assertThat(List.of(15, 16, 17)).allMatch(dollars -> isCached("shelves", dollars));
        });
    assertThat(second.get("/shelves/15").body()).contains("Teapot no. 501");
    assertThat(second.get("/products/501").body()).contains("$15.01");

    first.put("/products/501", change("Samovar", 1650, 1));

    eventually(
        () -> {
          assertThat(second.get("/products/501").body()).contains("Samovar", "$16.50");
          assertThat(second.get("/cart?ids=501,502").body()).contains("\"totalCents\":3152");
          assertThat(second.get("/cart?ids=503,501,501").body()).contains("\"totalCents\":4803");
          assertThat(second.get("/shelves/15").body()).contains(":502,").doesNotContain(":501,");
          assertThat(second.get("/shelves/16").body()).contains("Samovar");
        });
    assertThat(isCached("carts", spared)).isTrue();
    assertThat(isCached("shelves", 17)).isTrue();
  }

  @Test
  void anEmptyCartNeedsNoQuery() {
    assertThat(
            QUERIES.during(
                () -> assertThat(first.get("/cart?ids=").body()).contains("\"totalCents\":0")))
        .isZero();
  }

  @Test
  void aFloodOfUnknownIdsStaysAwayFromTheDatabase() {
    int flood = 2_000;
    long start = System.nanoTime();

    int queries =
        QUERIES.during(
            () ->
                assertThat(
                        IntStream.range(0, flood)
                            .parallel()
                            .mapToObj(i -> second.get("/products/" + (5_000 + i)).statusCode()))
                    .containsOnly(404));

    // A filter passes about 1% by mistake, and 20 a second on purpose, to notice unannounced rows.
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds() + 2;
    assertThat(queries).isLessThan(flood).isLessThanOrEqualTo(flood / 100 + 20 * (int) seconds);
  }

  @Test
  void aCartIsOneQueryAndThenNoneOnEitherInstance() {
    assertThat(QUERIES.during(() -> priceCartOn(first))).isEqualTo(1);
    assertThat(QUERIES.during(() -> priceCartOn(second))).isZero();
  }

  @Test
  void markupInANameStaysText() {
    first.put("/products/2", change("<b>Tom's</b> ${7*7} 茶壶", 1, 1));

    assertThat(first.get("/products/2").body())
        .contains("<h1>&lt;b&gt;Tom&#39;s&lt;/b&gt; ${7*7} 茶壶</h1>")
        .doesNotContain("<b>");
  }

  @Test
  void badRequestsAreRefusedWithTheirRemedy() {
    assertRefused(first.put("/products/3", change(" ", 1, 1)), 400, "Send a name");
    assertRefused(first.put("/products/3", change("x".repeat(101), 1, 1)), 400, "Send a name");
    assertRefused(first.put("/products/3", change("Cup", -1, 1)), 400, "Send a priceCents");
    assertRefused(first.put("/products/3", "{\"name\":\"Cup\",\"priceCents\":1}"), 400, "stock");
    assertRefused(first.put("/products/3", " ".repeat(100_000) + change("Cup", 1, 1)), 400, "read");
    assertRefused(first.put("/products/4000", change("Cup", 1, 1)), 404, "no product 4000");
    for (String price : List.of("19.99", "\"19\"", "1e2")) {
      String body = "{\"name\":\"Cup\",\"priceCents\":" + price + ",\"stock\":1}";
      assertRefused(first.put("/products/3", body), 400, "read");
    }
    for (String id : List.of("0x2A", "%232A", "4%202", "042", "9".repeat(19))) {
      assertRefused(first.get("/products/" + id), 400, "decimal");
      assertRefused(first.get("/products/" + id + "/stock"), 400, "decimal");
      assertRefused(first.get("/cart?ids=1," + id), 400, "decimal");
      assertRefused(first.put("/products/" + id, change("Cup", 1, 1)), 400, "decimal");
    }
    assertRefused(first.get("/shelves/9.99"), 400, "whole dollars");
    assertRefused(first.get("/cart?ids=3,,4"), 400, "ids=1,2,3");
    assertRefused(first.get("/cart?ids=3" + ",3".repeat(100)), 400, "at most 100");
    assertThat(first.get("/products/3").body()).contains("Teapot no. 3<");
  }

  @Test
  void theConsoleAndTheStormsAreOffByDefault() {
    assertThat(first.get("/actuator/seawall/").statusCode()).isEqualTo(404);
    assertThat(first.put("/storms/BREAKDOWN", "").statusCode()).isEqualTo(404);
  }

  private static boolean isCached(String cache, Object key) {
    return second.app().getBean(CacheManager.class).getCache(cache).get(key) != null;
  }

  private static void eventually(ThrowingRunnable assertions) {
    await().atMost(Duration.ofSeconds(20)).untilAsserted(assertions);
  }

  private static void priceCartOn(Instance shop) {
    assertThat(shop.get("/cart?ids=11,12,12,13,14,-1").body())
        .contains("Teapot no. 14", "\"unknownIds\":[-1]", "\"totalCents\":5062");
  }

  private static void assertRefused(HttpResponse<String> response, int status, String words) {
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.body()).contains(words);
  }

  private static String change(String name, int priceCents, int stock) {
    return "{\"name\":\"%s\",\"priceCents\":%d,\"stock\":%d}".formatted(name, priceCents, stock);
  }
}
