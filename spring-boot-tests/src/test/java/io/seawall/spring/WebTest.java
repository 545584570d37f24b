package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Callers;
import io.seawall.Seawall;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ApplicationContext;

class WebTest {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ApplicationContext app = Library.app();

  @Test
  void aUserOverTheLimitGets429AndOthersGoOn() throws Exception {
    List<HttpResponse<String>> responses = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      responses.add(get(app, "/titles/1", "User", "greedy"));
    }

    assertThat(responses.get(0).statusCode()).isEqualTo(200);
    assertThat(responses.get(24).statusCode()).isEqualTo(429);
    assertThat(responses.get(24).headers().firstValueAsLong("Retry-After").orElseThrow())
        .isPositive();
    assertThat(get(app, "/titles/1", "User", "modest").statusCode()).isEqualTo(200);
    assertThat(get(app, "/actuator/health", "User", "greedy").statusCode()).isEqualTo(200);
  }

  @Test
  void aUserWhoAsksForAbsentKeysIsBanned() throws Exception {
    for (int i = 1; i <= 10; i++) {
      get(app, "/titles/" + -i, "User", "scanner");
    }

    Apps.until(
        () ->
            app.getBean(Seawall.class).callers().bans().stream()
                .anyMatch(ban -> ban.target().equals("user:scanner")));
    assertThat(get(app, "/titles/1", "User", "scanner").statusCode()).isEqualTo(403);
  }

  @Test
  void aForwardedAddressCountsWhenSpringTrustsIt() throws Exception {
    app.getBean(Seawall.class).callers().ban("203.0.113.0/24");

    assertThat(get(app, "/titles/1", "X-Forwarded-For", "203.0.113.9").statusCode()).isEqualTo(403);
    assertThat(get(app, "/titles/1", "User", "203.0.113.9").statusCode()).isEqualTo(200);
  }

  @Test
  void aHeaderNamesTheCallerAndAnUntrustedForwardedAddressDoesNot() throws Exception {
    try (var small =
        Apps.builder(
                "server.address=127.0.0.1",
                "server.port=0",
                "server.forward-headers-strategy=none",
                "seawall.callers.by=header",
                "seawall.callers.header=Client")
            .web(WebApplicationType.SERVLET)
            .sources(
                Apps.Small.class,
                Apps.autoConfiguration("ServletWebServerFactory", "TomcatServletWebServer"))
            .properties("server.servlet.register-default-servlet=true")
            .run()) {
      Callers callers = small.getBean(Seawall.class).callers();
      callers.ban("header:stolen");
      assertThat(get(small, "/", "Client", "stolen").statusCode()).isEqualTo(403);
      assertThat(get(small, "/", "Client", "other").statusCode()).isEqualTo(404);

      callers.ban("127.0.0.1");
      assertThat(get(small, "/", "X-Forwarded-For", "203.0.113.9").statusCode()).isEqualTo(403);
    }
  }

  @Test
  void aRejectedLoadIs503() throws Exception {
    Library.SOURCE.hold();
    Future<HttpResponse<String>> first = Apps.inThread(() -> get(app, "/slow", "User", "one"));
    Apps.until(() -> Library.SOURCE.loads() == 1);

    HttpResponse<String> second = get(app, "/slow", "User", "two");
    Library.SOURCE.release();

    assertThat(second.statusCode()).isEqualTo(503);
    assertThat(second.headers().firstValue("Retry-After")).hasValue("1");
    assertThat(Apps.resultOf(first).body()).isEqualTo("v1");
  }

  @Test
  void healthStaysUpWithoutRedis() throws Exception {
    Apps.until(() -> health().body().contains("\"state\":\"ok\""));
    Library.REDIS.cut();
    try {
      Apps.until(() -> health().body().contains("\"state\":\"degraded\""));
      assertThat(health().statusCode()).isEqualTo(200);
      assertThat(health().body()).contains("\"status\":\"UP\"", "\"redis\":\"DOWN\"");
    } finally {
      Library.REDIS.restore();
    }
    Apps.until(() -> health().body().contains("\"state\":\"ok\""));
  }

  private HttpResponse<String> health() throws Exception {
    return get(app, "/actuator/health/seawall", "User", "probe");
  }

  private static HttpResponse<String> get(ApplicationContext app, String path, String... headers)
      throws Exception {
    String port = app.getEnvironment().getProperty("local.server.port");
    URI uri = URI.create("http://127.0.0.1:" + port + path);
    return CLIENT.send(
        HttpRequest.newBuilder(uri).headers(headers).build(), HttpResponse.BodyHandlers.ofString());
  }
}
