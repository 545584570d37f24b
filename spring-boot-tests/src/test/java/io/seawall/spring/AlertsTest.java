package io.seawall.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.seawall.Origin;
import io.seawall.Seawall;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.spring.ConnectionTest.Greeter;
import io.seawall.spring.config.SeawallProperties;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Import;

class AlertsTest {
  /** It needs the node that calls it. */
  @Import(Greeter.class)
  static class Pager implements SeawallAlertListener {
    final List<Alert> heard = new CopyOnWriteArrayList<>();

    Pager(Seawall node) {}

    @Override
    public void onAlert(Alert alert) {
      heard.add(alert);
    }
  }

  @Test
  void anAlertReachesTheBeanAndEachWebhookAndANewNodeStartsWithTheHotKeys() throws IOException {
    Map<String, String> received = new ConcurrentHashMap<>();
    HttpServer server = recorder(received);
    String base = "http://127.0.0.1:" + server.getAddress().getPort();
    String[] fleet =
        Apps.fleet(
            "seawall.node-name=till-1",
            "seawall.redis.uris=" + Apps.REDIS.uri(),
            "seawall.defaults.warm-up-hot-keys=true",
            "seawall.alerts.thresholds.big-value=1",
            "seawall.alerts.disabled=hot-key,low-hit-rate",
            "seawall.alerts.include-keys=true",
            "seawall.alerts.start-up-grace=1h",
            "seawall.alerts.webhook=" + base + "/generic",
            "seawall.alerts.slack=" + base + "/slack",
            "seawall.alerts.ding-talk=" + base + "/ding",
            "seawall.alerts.ding-talk-secret=hunter2");
    try (var app = Apps.start(Pager.class, fleet)) {
      Greeter greeter = app.getBean(Greeter.class);
      List<Alert> heard = app.getBean(Pager.class).heard;
      Apps.until(
          () -> {
            for (int i = 0; i < 100; i++) {
              greeter.greet("alice");
            }
            return received.size() == 3
                && !heard.isEmpty()
                && !app.getBean(Seawall.class).monitor().fleet().hotKeys("greetings").isEmpty();
          });

      assertThat(heard).extracting(Alert::kind).containsExactly(AlertKind.BIG_VALUE);
      assertThat(received.get("/generic")).contains("till-1", "alice");
      assertThat(received.get("/ding")).contains("sign=");
      assertThat(app.getBean(SeawallProperties.class).toString())
          .doesNotContain("127.0.0.1", "hunter2");
      // The first node publishes its hot keys a moment after it knows them.
      Apps.until(() -> originOnANewNode(fleet) == Origin.LOCAL);
    } finally {
      server.stop(0);
    }
  }

  private static Origin originOnANewNode(String[] fleet) {
    try (var late = Apps.start(Pager.class, fleet)) {
      return Apps.guarded(late, "greetings").peek("alice").origin();
    }
  }

  private static HttpServer recorder(Map<String, String> received) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          received.put(exchange.getRequestURI().getPath(), exchange.getRequestURI() + " " + body);
          byte[] reply = "{\"errcode\":0}".getBytes(UTF_8);
          exchange.sendResponseHeaders(200, reply.length);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    server.start();
    return server;
  }
}
