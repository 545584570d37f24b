package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.WebApplicationType;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DeferredImportSelector;
import org.springframework.context.annotation.Import;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Caller limits and 503s on Reactor Netty. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebFluxTest {
  @RestController
  static class Titles {
    static final Sinks.One<String> SLOW = Sinks.one();

    @GetMapping("/titles/{id}")
    @Cacheable("titles")
    public Mono<String> title(@PathVariable("id") long id) {
      return id < 0 ? Mono.empty() : Mono.just("title");
    }

    @GetMapping("/slow")
    @Cacheable("slow")
    public Mono<String> slow() {
      return SLOW.asMono();
    }
  }

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ConfigurableApplicationContext app =
      Apps.builder(
              "server.address=127.0.0.1",
              "server.port=0",
              "server.shutdown=immediate",
              "server.forward-headers-strategy=framework",
              "seawall.callers.by=header",
              "seawall.callers.header=Client",
              "seawall.callers.exclude-paths=/titles/0",
              "seawall.callers.rate-limit.requests=20",
              "seawall.callers.rate-limit.period=1h",
              "seawall.callers.automatic-bans.absent-reads=10",
              "seawall.caches.slow.max-wait=50ms")
          .web(WebApplicationType.REACTIVE)
          .sources(Apps.Small.class, Titles.class, Server.class)
          .run();

  @Configuration(proxyBeanMethods = false)
  @Import(BootsWebFlux.class)
  static class Server {}

  static class BootsWebFlux implements DeferredImportSelector {
    @Override
    public String[] selectImports(AnnotationMetadata importer) {
      return Stream.of(
              Apps.autoConfiguration("ReactiveWebServerFactory", "NettyReactiveWebServer"),
              Apps.autoConfiguration("ErrorWebFlux"),
              Apps.autoConfiguration("WebFlux"),
              Apps.autoConfiguration("HttpHandler"))
          .map(Class::getName)
          .toArray(String[]::new);
    }
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void aCallerOverTheLimitGets429AndOthersGoOn() throws Exception {
    for (int i = 0; i < 20; i++) {
      assertThat(get("/titles/1", "Client", "greedy").body()).isEqualTo("title");
    }
    HttpResponse<String> refused = get("/titles/1", "Client", "greedy");
    assertThat(refused.statusCode()).isEqualTo(429);
    assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow()).isPositive();
    assertThat(get("/titles/0", "Client", "greedy").statusCode()).isEqualTo(200);
    assertThat(get("/titles/1", "Client", "modest").statusCode()).isEqualTo(200);
  }

  @Test
  void aCallerWhoAsksForAbsentKeysIsBanned() throws Exception {
    for (int i = 1; i <= 10; i++) {
      get("/titles/" + -i, "Client", "scanner");
    }
    Apps.until(
        () ->
            app.getBean(Seawall.class).callers().bans().stream()
                .anyMatch(ban -> ban.target().equals("header:scanner")));
    assertThat(get("/titles/1", "Client", "scanner").statusCode()).isEqualTo(403);
  }

  @Test
  void withoutTheHeaderTheAddressCounts() throws Exception {
    app.getBean(Seawall.class).callers().ban("203.0.113.0/24");
    assertThat(get("/titles/1", "X-Forwarded-For", "203.0.113.9").statusCode()).isEqualTo(403);
    assertThat(get("/titles/1", "Accept", "*/*").statusCode()).isEqualTo(200);
  }

  @Test
  void aRejectedLoadIs503() throws Exception {
    Future<HttpResponse<String>> first = Apps.inThread(() -> get("/slow", "Client", "one"));
    Apps.until(() -> Titles.SLOW.currentSubscriberCount() == 1);
    HttpResponse<String> second = get("/slow", "Client", "two");
    Titles.SLOW.tryEmitValue("done");

    assertThat(second.statusCode()).isEqualTo(503);
    assertThat(second.headers().firstValue("Retry-After")).hasValue("1");
    assertThat(Apps.resultOf(first).body()).isEqualTo("done");
  }

  private HttpResponse<String> get(String path, String... headers) throws Exception {
    URI uri =
        URI.create(
            "http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port") + path);
    return client.send(
        HttpRequest.newBuilder(uri).headers(headers).build(), HttpResponse.BodyHandlers.ofString());
  }
}
