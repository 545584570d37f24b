package io.seawall.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.config.SeawallProperties;
import io.seawall.spring.console.ConsoleEndpoint;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.DefaultResourceLoader;

/** The console under Actuator. What it answers is tested in its own module. */
class ConsoleTest {
  private static final String TOKEN = "correct-horse-battery";
  private static final String LOGIN =
      "Basic " + Base64.getEncoder().encodeToString("user:staple".getBytes(UTF_8));
  private static final String STORES = "Jpa|Jdbc|DataSource|Redis|Mybatis|Sql|Metrics|Transaction";

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  static class Application {
    @Bean
    GuardedCache<Long, String> names(Seawall seawall) {
      return seawall.cache("names", Long.class, String.class).build(id -> "Kettle");
    }
  }

  @Test
  void onTheManagementPortItNeedsTheLoginTheCsrfTokenAndItsOwn() throws Exception {
    try (var app =
        start(
            STORES,
            "management.server.port=0",
            "management.server.address=127.0.0.1",
            "management.endpoints.web.exposure.include=seawall",
            "spring.security.user.password=staple")) {
      String console = address(app, "management");
      assertThat(send(to(console + "/api/fleet")).statusCode()).isEqualTo(401);
      assertThat(send(loggedIn(to(address(app, "server") + "/"))).statusCode()).isEqualTo(404);

      HttpResponse<String> page = send(loggedIn(to(console)));
      assertThat(page.uri()).hasPath("/actuator/seawall/");
      assertThat(page.headers().firstValue("Content-Security-Policy")).isPresent();
      assertThat(send(loggedIn(to(console + "/uplot.js"))).body()).contains("uPlot");
      assertThat(send(loggedIn(to(console + "/api/fleet"))).body()).contains("\"name\":\"names\"");

      String[] csrf = page.headers().firstValue("Seawall-Csrf").orElseThrow().split(" ");
      assertThat(send(loggedIn(clear(console, TOKEN))).statusCode()).isIn(401, 403);
      assertThat(send(loggedIn(clear(console, "wrong")).headers(csrf)).body()).contains("wrong");
      assertThat(writes(app)).isZero();
      assertThat(send(loggedIn(clear(console, TOKEN)).headers(csrf)).statusCode()).isEqualTo(200);
      assertThat(writes(app)).isOne();
    }
  }

  @Test
  void readOnlyAccessForbidsActions() throws Exception {
    try (var app =
        start(
            STORES + "|security",
            "management.endpoints.web.exposure.include=*",
            "management.endpoint.seawall.access=read-only")) {
      String console = address(app, "server");
      assertThat(send(to(console + "/api/fleet")).statusCode()).isEqualTo(200);
      assertThat(send(to(console + "/api/fleet")).body()).contains("\"actions\":false");
      assertThat(send(clear(console, TOKEN)).statusCode()).isEqualTo(405);
      assertThat(writes(app)).isZero();
    }
  }

  @Test
  void anOperatorWhoBansTheirOwnRangeIsWarnedAndCanLiftThat() throws Exception {
    try (var app =
        start(
            STORES + "|security",
            "seawall.callers.by=address",
            "spring.mvc.servlet.path=/app",
            "management.endpoints.web.base-path=/manage",
            "management.endpoints.web.exposure.include=seawall")) {
      String console = address(app, "server").replace("/actuator", "/app/manage");
      String range = "{\"target\": \"127.0.0.0/8\"}";

      assertThat(send(post(console + "/api/ban", TOKEN, range)).body())
          .contains("your own address", "\"warning\":true");
      assertThat(send(to(console + "s")).statusCode()).isEqualTo(403);
      assertThat(send(to(console)).body()).contains("<title>Seawall");

      assertThat(send(post(console + "/api/unban", TOKEN, range)).body()).contains("Lifted");
      assertThat(send(to(console + "s")).statusCode()).isEqualTo(404);
    }
  }

  @Test
  void itMustBeExposed() throws Exception {
    try (var app = start(STORES + "|security")) {
      assertThat(send(to(address(app, "server") + "/api/fleet")).statusCode()).isEqualTo(404);
    }
  }

  @Test
  void itIsOffByDefaultAndItsPropertiesHideTheToken() {
    try (var app = Apps.start(Apps.Small.class, "seawall.console.token=" + TOKEN)) {
      assertThat(app.getBeansOfType(ConsoleEndpoint.class)).isEmpty();
      assertThat(app.getBean(SeawallProperties.class).toString()).doesNotContain(TOKEN);
    }
  }

  @Test
  void aWeakTokenFailsStartUpWithoutBeingPrinted() {
    String[] properties = {
      "seawall.console.enabled=true",
      "seawall.console.actions=true",
      "seawall.console.token=hunter2"
    };
    assertThat(Apps.logOf(() -> catchThrowable(() -> Apps.start(Apps.Small.class, properties))))
        .contains("seawall.console.token", "16 to 256")
        .doesNotContain("hunter2");
  }

  @Test
  void aMissingModuleIsNamed() {
    ClassLoader without =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("io.seawall.console.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    var app =
        Apps.builder("seawall.console.enabled=true")
            .resourceLoader(new DefaultResourceLoader(without))
            .sources(Apps.Small.class);
    assertThat(Apps.story(catchThrowable(app::run))).contains("io.seawall:seawall-console");
  }

  /** With all of Boot but the auto-configurations whose names have one of these words. */
  private static ConfigurableApplicationContext start(String leftOut, String... properties) {
    String excluded =
        ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(name -> name.matches(".*(" + leftOut + ").*"))
            .collect(joining(","));
    return Apps.builder(properties)
        .properties(
            "server.address=127.0.0.1",
            "server.port=0",
            "server.shutdown=immediate",
            "seawall.console.enabled=true",
            "seawall.console.actions=true",
            "seawall.console.token=" + TOKEN)
        .web(WebApplicationType.SERVLET)
        .sources(Application.class)
        .run("--spring.autoconfigure.exclude=" + excluded);
  }

  private static String address(ApplicationContext app, String server) {
    String port = app.getEnvironment().getRequiredProperty("local." + server + ".port");
    return "http://127.0.0.1:" + port + "/actuator/seawall";
  }

  private static long writes(ApplicationContext app) {
    return app.getBean(GuardedCache.class).stats().writes();
  }

  private static HttpRequest.Builder to(String uri) {
    return HttpRequest.newBuilder(URI.create(uri)).timeout(Apps.PATIENCE);
  }

  private static HttpRequest.Builder loggedIn(HttpRequest.Builder request) {
    return request.header("Authorization", LOGIN);
  }

  private static HttpRequest.Builder clear(String console, String token) {
    return post(console + "/api/clear", token, "{\"cache\": \"names\"}");
  }

  private static HttpRequest.Builder post(String uri, String token, String json) {
    return to(uri)
        .headers("Content-Type", "application/json", "Seawall-Token", token)
        .POST(HttpRequest.BodyPublishers.ofString(json));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
