package io.seawall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.seawall.AlertSettings;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alerts reach a local HTTP server in each dialect, and a bad receiver harms nobody else. */
class WebhookTest {
  private static final String KEY = "a\"b\\\n<!channel> & 键";

  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final BlockingQueue<Post> posts = new LinkedBlockingQueue<>();
  private final Queue<String> replies = new ConcurrentLinkedQueue<>();
  private final Gate stuck = new Gate();
  private String base;

  private record Post(URI uri, JsonNode body) {}

  @BeforeEach
  void listen() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ExecutorService threads = Executors.newCachedThreadPool();
    server.setExecutor(threads);
    server.createContext("/stuck", exchange -> stuck.pass());
    server.createContext(
        "/",
        exchange -> {
          JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
          String reply = Objects.requireNonNullElse(replies.poll(), "{\"errcode\":0}");
          exchange.sendResponseHeaders(reply.equals("busy") ? 503 : 200, reply.length());
          exchange.getResponseBody().write(reply.getBytes(UTF_8));
          exchange.close();
          posts.add(new Post(exchange.getRequestURI(), body));
        });
    server.start();
    fleet.<AutoCloseable>using(
        () -> {
          stuck.open();
          server.stop(0);
          threads.shutdownNow();
        });
    base = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Test
  void theGenericWebhookGetsEveryPartAndIsTriedAgain() {
    replies.add("busy");
    raise(alerts -> alerts.webhook(base + "/hook"));

    JsonNode body = next().body();
    assertThat(next().body()).isEqualTo(body);
    assertThat(body.fieldNames())
        .toIterable()
        .containsExactly(
            "version",
            "status",
            "alert",
            "subject",
            "namespace",
            "node",
            "finding",
            "storm",
            "nextStep",
            "message");
    assertThat(body.get("alert").asText()).isEqualTo("BIG_VALUE");
    assertThat(body.get("status").asText()).isEqualTo("firing");
    assertThat(body.get("finding").asText()).contains(KEY);

    fleet.skip(Duration.ofMinutes(61));
    assertThat(next().body().get("status").asText()).isEqualTo("resolved");
  }

  @Test
  void slackGetsTextThatMentionsNobody() {
    raise(alerts -> alerts.slack(base + "/services/x"));

    assertThat(next().body().get("text").asText())
        .contains("Big value", "&lt;!channel&gt; &amp; 键");
  }

  @Test
  void dingTalkGetsASignatureAndItsRefusalCountsAsAFailure() throws Exception {
    replies.add("{\"errcode\":130101,\"errmsg\":\"send too fast\"}");
    raise(alerts -> alerts.dingTalk(base + "/robot/send?access_token=t", "SECsecret"));

    next();
    fleet.skip(Duration.ofMinutes(1));
    Post post = next();
    String[] query = post.uri().getRawQuery().split("[&=]");
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec("SECsecret".getBytes(UTF_8), "HmacSHA256"));
    assertThat(query).startsWith("access_token", "t", "timestamp");
    assertThat(Long.parseLong(query[3]))
        .isBetween(System.currentTimeMillis() - 60_000, System.currentTimeMillis());
    assertThat(Base64.getDecoder().decode(URLDecoder.decode(query[5], UTF_8)))
        .isEqualTo(mac.doFinal((query[3] + "\nSECsecret").getBytes(UTF_8)));
    assertThat(post.body().get("msgtype").asText()).isEqualTo("text");
    assertThat(post.body().at("/text/content").asText()).contains(KEY);
  }

  @Test
  void receiversThatHangOrThrowHoldUpNeitherReadsNorOtherReceivers() {
    GuardedCache<String, String> cache =
        raise(
            alerts ->
                alerts
                    .listener(alert -> stuck.pass())
                    .listener(
                        alert -> {
                          throw new IllegalStateException("broken");
                        })
                    .webhook(base + "/stuck")
                    .webhook(base + "/hook"));

    next();
    assertThat(cache.get("other")).isNotEmpty();
    fleet.skip(Duration.ofMinutes(61));
    assertThat(next().body().get("status").asText()).isEqualTo("resolved");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hooks/TOKEN",
        "ftp://host/TOKEN",
        "https://a b/TOKEN",
        "https://u:TOKEN@host/",
        "https:///TOKEN"
      })
  void aBadUrlIsRefusedWithoutBeingRepeated(String url) {
    assertThatThrownBy(() -> Seawall.builder().alerts(alerts -> alerts.slack(url)))
        .hasMessageContaining("slack must be a URL")
        .hasMessageNotContaining("TOKEN")
        .hasNoCause();
  }

  private GuardedCache<String, String> raise(Consumer<AlertSettings> outlets) {
    GuardedCache<String, String> cache =
        fleet
            .node(builder -> builder.alerts(outlets).alerts(alerts -> alerts.includeKeys(true)))
            .cache("big", String.class, String.class)
            .build(key -> "x".repeat(600 * 1024));
    cache.get(KEY);
    return cache;
  }

  private Post next() {
    fleet.passUntil(Duration.ofSeconds(1), () -> !posts.isEmpty());
    return posts.remove();
  }
}
