package io.seawall.console;

import static io.seawall.console.Node.TOKEN;
import static io.seawall.console.Node.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.seawall.Ban;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.SentinelGroup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON API over HTTP, on one node of two. */
class ApiTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String PAGES = "{\"cache\": \"pages\"}";

  private static RedisServer redis;
  private static Node here;
  private static Node there;

  private record Answer(int status, JsonNode json) {
    void isRefusal(int expected, String words) {
      assertThat(json.path("error").asText()).contains(words);
      assertThat(status).isEqualTo(expected);
    }
  }

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
    here = new Node(redis.uri(), "shop", "here");
    there = new Node(redis.uri(), "shop", "there");
  }

  @AfterAll
  static void stop() {
    there.close();
    here.close();
    redis.close();
  }

  @Test
  void theFleetHasEveryNodeAndNeedsNoToken() {
    eventually(
        () -> {
          JsonNode fleet = send(to(here.server, "api/fleet")).json();
          assertThat(fleet.at("/nodes/0/name").asText()).isEqualTo("here");
          assertThat(fleet.at("/nodes/1/name").asText()).isEqualTo("there");
          assertThat(fleet.at("/nodes/1/uptime").isNumber()).isTrue();
          assertThat(fleet.get("caches").findValuesAsText("name")).contains("pages", "products");
          assertThat(fleet.get("nodes").findValues("hotKeys")).isEmpty();
        });
  }

  @Test
  void lookShowsWhatIsHeldAndLoadsNothing() throws Exception {
    there.products.get(1L);
    int loads = here.loads.get();

    assertThat(act("look", "{'cache': 'products', 'key': 1}").at("/held/value").asText())
        .isEqualTo("Teapot 1");
    assertThat(act("look", "{'cache': 'products', 'key': '2'}").get("held").isNull()).isTrue();
    assertThat(here.loads).hasValue(loads);
  }

  @Test
  void aLongValueIsCut() throws Exception {
    here.pages.put("long", "茶".repeat(50_000));

    assertThat(act("look", "{'cache': 'pages', 'key': 'long'}").at("/held/value").asText())
        .isEqualTo("茶".repeat(10_000) + "…");
  }

  @Test
  void invalidateAndClearReachTheOtherNode() throws Exception {
    there.pages.get("a");
    there.pages.get("b");

    act("invalidate", "{'cache': 'pages', 'key': 'a'}");
    eventually(() -> assertThat(there.pages.peek("a")).isNull());
    assertThat(there.pages.peek("b")).isNotNull();

    act("clear", PAGES);
    eventually(() -> assertThat(there.pages.peek("b")).isNull());
  }

  @Test
  void invalidateTakesATag() throws Exception {
    List.of(51L, 61L).forEach(there.products::get);

    assertThat(act("invalidate", "{'tag': 'shelf:5'}").get("message").asText()).contains("shelf:5");

    eventually(() -> assertThat(there.products.peek(51L)).isNull());
    assertThat(there.products.peek(61L)).isNotNull();
  }

  @Test
  void rebuildFilterScansAgain() throws Exception {
    int scans = here.scans.get() + there.scans.get();
    act("rebuild-filter", "{'cache': 'products'}");
    eventually(() -> assertThat(here.scans.get() + there.scans.get()).isGreaterThan(scans));
  }

  @Test
  void aRebuildWhoseScanFailsSaysSo() throws Exception {
    try (Node node = new Node(redis.uri(), "broken", "alone")) {
      node.scansFail = true;
      send(post(node.server, "rebuild-filter", "{'cache': 'products'}"))
          .isRefusal(409, "failed with UnsupportedOperationException");
    }
  }

  @Test
  void anOutcomeSaysWhenItMayNotBeWhatWasMeant() throws Exception {
    assertThat(act("ban", "{'target': '192.0.2.0/24'}").get("warning").asBoolean()).isFalse();
    warns("unban", "{'target': '192.0.2.7'}", "no ban of exactly 192.0.2.7", "ban of 192.0.2.0/24");
    act("ban", "{'target': '192.0.2.7'}");
    assertThat(act("ban", "{'target': '192.0.2.7', 'seconds': 60}").toString())
        .contains("in place of its earlier ban");
    warns("unban", "{'target': '192.0.2.7'}", "Lifted", "still refused by the ban of 192.0.2.0/24");
    warns("ban", "{'target': '10.1.2.3'}", "allow list");
    warns("ban", "{'target': '127.0.0.0/8', 'seconds': 1}", "your own address, 127.0.0.1");
    warns("bypass", "{'cache': 'pages', 'seconds': 0}", "pages was not bypassed");
    String absent = "{'cache': 'products', 'key': '%d'}";
    eventually(() -> warns("invalidate", absent.formatted(System.nanoTime()), "filter, which"));
    warns(
        "invalidate",
        "{'cache': 'pages', 'key': 'never read'}",
        "Neither this node nor Redis held it. Check");

    eventually(
        () ->
            assertThat(send(to(there.server, "api/fleet")).json().get("recentActions").toString())
                .contains("Lifted the ban of 192.0.2.7", "Invalidated a key of pages")
                .doesNotContain("never read"));
  }

  @Test
  void everyActionWorksOnAClusterAndBehindSentinel() throws Exception {
    try (RedisCluster cluster = RedisCluster.start()) {
      actOnTwoNodes(() -> RedisSettings.of(cluster.seedUris()));
    }
    try (SentinelGroup group = SentinelGroup.start()) {
      actOnTwoNodes(() -> RedisSettings.of(group.uri()));
    }
  }

  private static void actOnTwoNodes(Supplier<RedisSettings> redis) throws Exception {
    try (Node asked = new Node(redis.get(), "shop", "asked");
        Node other = new Node(redis.get(), "shop", "other")) {
      ConsoleServer console = asked.server;
      List.of("a", "b").forEach(other.pages::get);
      eventually(
          () ->
              assertThat(act(console, "look", "{'key': 'a'}").at("/found/0/held/value").asText())
                  .isEqualTo("Page a"));

      act(console, "invalidate", "{'cache': 'pages', 'key': 'a'}");
      eventually(() -> assertThat(other.pages.peek("a")).isNull());
      act(console, "clear", PAGES);
      eventually(() -> assertThat(other.pages.peek("b")).isNull());

      act(console, "ban", "{'target': 'mallory'}");
      eventually(() -> assertThat(other.seawall.callers().admit("mallory")).isNotNull());
      act(console, "unban", "{'target': 'mallory'}");
      eventually(() -> assertThat(other.seawall.callers().admit("mallory")).isNull());

      int scans = asked.scans.get() + other.scans.get();
      act(console, "bypass", "{'cache': 'pages', 'seconds': 600}");
      act(console, "rebuild-filter", "{'cache': 'products'}");
      eventually(
          () -> {
            assertThat(asked.scans.get() + other.scans.get()).isGreaterThan(scans);
            assertThat(other.seawall.monitor().node().caches().get(0).bypass()).isPositive();
            assertThat(send(to(other.server, "api/fleet")).json().toString())
                .contains("Cleared pages");
          });
    }
  }

  @Test
  void aBypassBeginsAndEnds() throws Exception {
    here.products.get(3L);

    act("bypass", "{'cache': 'products', 'seconds': 600}");
    assertThat(here.products.lookup(3L).origin()).isEqualTo(Origin.SOURCE);

    act("bypass", "{'cache': 'products', 'seconds': 0}");
    here.products.get(3L);
    assertThat(here.products.lookup(3L).origin()).isNotEqualTo(Origin.SOURCE);
  }

  @Test
  void bansComeAndGo() throws Exception {
    act("ban", "{'target': '203.0.113.0/24'}");
    act("ban", "{'target': 'user:scanner', 'seconds': 600}");
    eventually(() -> assertThat(there.seawall.callers().admit("user:scanner")).isNotNull());
    assertThat(here.seawall.callers().bans())
        .contains(new Ban("203.0.113.0/24", false, null))
        .anySatisfy(
            ban -> assertThat(ban.remaining()).isBetween(Duration.ZERO, Duration.ofSeconds(601)));

    act("unban", "{'target': 'user:scanner'}");
    eventually(() -> assertThat(there.seawall.callers().admit("user:scanner")).isNull());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          clear          | ``                                     | 400 | one JSON object
          clear          | {                                      | 400 | not valid JSON
          clear          | []                                     | 400 | one JSON object
          clear          | {'cache': 'pages'} x                   | 400 | not valid JSON
          clear          | {'cache': 'a', 'cache': 'pages'}       | 400 | not valid JSON
          clear          | {}                                     | 400 | "cache" as a string
          clear          | {'cache': 'nothing'}                   | 400 | nothing
          clear          | {'cache': 'pages', 'key': 'a'}         | 400 | no "key"
          look           | {'cache': 'products', 'key': 'teapot'} | 400 | key
          ban            | {'target': 'x', 'second': 5}           | 400 | no "second"
          ban            | {'target': '10.0.0.0/99'}              | 400 | 10.0.0.0/99
          ban            | {'target': '198.51.100.0 /24'}         | 400 | not one address
          invalidate     | {'tag': 'a', 'cache': 'pages'}         | 400 | no "cache"
          invalidate     | {'tag': ''}                            | 400 | A tag must
          bypass         | {'cache': 'pages', 'seconds': -1}      | 400 | whole number
          bypass         | {'cache': 'pages', 'seconds': 1e99}    | 400 | whole number
          rebuild-filter | {'cache': 'pages'}                     | 409 | filter
          flush          | {}                                     | 404 | invalidate, clear
          """)
  void badInputIsExplained(String action, String body, int status, String words) throws Exception {
    send(post(here.server, action, body)).isRefusal(status, words);
  }

  @Test
  void aByteOrderMarkAndBlankLinesAreFine() throws Exception {
    assertThat(act("look", "\uFEFF\r\n{'cache': 'pages', 'key': 'x'}\r\n").has("held")).isTrue();
  }

  @Test
  void anActionNeedsTheTokenAPostOfJsonAndNoOtherSite() throws Exception {
    long writes = here.pages.stats().writes();

    send(clear().setHeader("Seawall-Token", TOKEN + "x")).isRefusal(403, "wrong");
    send(to(here.server, "api/clear?token=" + TOKEN).POST(body(PAGES))).isRefusal(403, "missing");
    send(clear().header("Sec-Fetch-Site", "cross-site")).isRefusal(403, "other sites");
    send(clear().header("Sec-Fetch-Site", "same-site")).isRefusal(403, "other sites");
    send(clear().setHeader("Content-Type", "text/plain")).isRefusal(415, "application/json");
    send(clear().GET()).isRefusal(405, "POST");
    send(clear().method("OPTIONS", body(""))).isRefusal(405, "POST");

    assertThat(here.pages.stats().writes()).isEqualTo(writes);
  }

  @Test
  void anEndlessBodyIsRefused() throws IOException {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return ' ';
          }
        };
    var headers = Map.of("Content-Type", "application/json", "Seawall-Token", TOKEN);
    var request = new Console.Request("POST", "/api/clear", headers::get, endless);

    assertThat(Console.of(here.seawall).withActions(TOKEN).handle(request).status()).isEqualTo(413);
  }

  @Test
  void actionsAreOffUntilAskedForAndNeedNoRedis() throws Exception {
    try (Seawall seawall = Seawall.builder().build();
        ConsoleServer readOnly = Console.of(seawall).listen(0);
        ConsoleServer console = Console.of(seawall).withActions(TOKEN).listen(0)) {
      assertThat(send(to(readOnly, "api/fleet")).json().get("actions").asBoolean()).isFalse();
      send(post(readOnly, "clear", PAGES)).isRefusal(403, "withActions");
      send(post(console, "ban", "{'target': 'x'}")).isRefusal(409, "callers are off");
    }
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "hunter2", "sixteen with a space"})
  void aWeakTokenIsRefused(String token) {
    assertThatThrownBy(() -> Console.of(here.seawall).withActions(token))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("16 to 256")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theLogHasTheActionButNeitherKeyNorToken() throws Exception {
    PrintStream original = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      act("invalidate", "{'cache': 'pages', 'key': 'secret'}");
    } finally {
      System.setErr(original);
    }
    assertThat(log.toString(UTF_8)).contains("invalidate pages").doesNotContain("secret", TOKEN);
  }

  @ParameterizedTest
  @CsvSource({
    "/, localhost:8000, 200",
    "/main.js, [::1]:1, 200",
    "/api/fleet, rebound.example, 403",
    "/api/fleet, localhost.rebound.example, 403",
    "/../Console.class, localhost, 404",
    "/../page/main.js, localhost, 404",
    "/nothing.js, localhost, 404"
  })
  void onlyThePageIsServedAndOnlyUnderALoopbackName(String path, String host, int status)
      throws IOException {
    try (Socket socket = new Socket(here.server.uri().getHost(), here.server.uri().getPort())) {
      String request = "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.formatted(path, host).getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status)
          .contains("default-src 'none'")
          .doesNotContainIgnoringCase("Access-Control-Allow");
    }
  }

  @Test
  void aPortThatIsTakenIsNamed() {
    int port = here.server.uri().getPort();
    assertThatThrownBy(() -> Console.of(here.seawall).listen(port))
        .hasMessageContaining("port " + port);
  }

  private static void warns(String action, String json, String... words) throws Exception {
    JsonNode outcome = act(action, json);
    assertThat(outcome.get("message").asText()).contains(words);
    assertThat(outcome.get("warning").asBoolean()).isTrue();
  }

  private static JsonNode act(String action, String json) throws Exception {
    return act(here.server, action, json);
  }

  private static JsonNode act(ConsoleServer server, String action, String json) throws Exception {
    Answer answer = send(post(server, action, json));
    assertThat(answer.status()).as("%s", answer).isEqualTo(200);
    return answer.json();
  }

  private static HttpRequest.Builder clear() {
    return post(here.server, "clear", PAGES);
  }

  private static HttpRequest.Builder post(ConsoleServer server, String action, String json) {
    return to(server, "api/" + action)
        .headers("Content-Type", "application/json", "Seawall-Token", TOKEN)
        .POST(body(json.replace('\'', '"')));
  }

  private static HttpRequest.BodyPublisher body(String text) {
    return HttpRequest.BodyPublishers.ofString(text);
  }

  private static HttpRequest.Builder to(ConsoleServer server, String path) {
    return HttpRequest.newBuilder(server.uri().resolve(path)).timeout(Duration.ofMinutes(1));
  }

  private static Answer send(HttpRequest.Builder request) throws Exception {
    var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    return new Answer(response.statusCode(), Json.read(response.body()));
  }
}
