package io.seawall.internal.monitor;

import static io.seawall.testing.Fleet.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The pace at which chat services get their messages. */
class WebhookQueueTest {
  private record Post(long at, String body) {}

  private final AtomicLong skipped = new AtomicLong();
  private final NodeClock clock = new NodeClock(skipped::get);
  private final List<Post> posts = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private volatile int refusals;

  WebhookQueueTest() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aBurstIsMergedAndSpacedForDingTalk() {
    send(new WebhookFormat.DingTalk(null), 25);

    assertThat(posts).hasSize(3);
    assertThat(posts.get(0).body()).containsSubsequence("(cache0)", "(cache9)");
    assertThat(posts.get(2).body()).containsSubsequence("(cache20)", "(cache24)");
    assertEachPauseIsAtLeast(10_000);
  }

  @Test
  void retryAfterIsObeyedAndUsesUpNoAttempt() {
    refusals = 5;

    send(new WebhookFormat.Slack(), 1);

    assertThat(posts).hasSize(6).allMatch(post -> post.body().contains("(cache0)"));
    assertEachPauseIsAtLeast(30_000);
  }

  private void assertEachPauseIsAtLeast(long millis) {
    for (int i = 1; i < posts.size(); i++) {
      assertThat(posts.get(i).at() - posts.get(i - 1).at()).isGreaterThanOrEqualTo(millis);
    }
  }

  private void send(WebhookFormat format, int alerts) {
    URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    WebhookQueue queue = new WebhookQueue(new Webhook(url, format), "shop", "node", clock, 100);
    for (int i = 0; i < alerts; i++) {
      queue.offer(new Alert(AlertKind.HOT_KEY, "cache" + i, true, "", Duration.ZERO, null));
    }
    CompletableFuture<Void> sent = CompletableFuture.runAsync(queue::sendAll);
    // At most two minutes pass for each post, however slow the machine is.
    eventually()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              skipped.updateAndGet(time -> Math.min(time + 3_000, 120_000L * posts.size()));
              return sent.isDone();
            });
  }

  private void answer(HttpExchange exchange) throws IOException {
    posts.add(new Post(clock.now(), new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    exchange.getResponseHeaders().add("Retry-After", "30");
    exchange.sendResponseHeaders(posts.size() <= refusals ? 429 : 200, -1);
    exchange.close();
  }
}
