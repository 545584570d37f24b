package io.seawall.shop;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** One running shop on a free port, reached only over HTTP. */
record Instance(ConfigurableApplicationContext app) implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static Instance start(String database, String redis, QueryCounter queries, String... profiles) {
    return new Instance(
        new SpringApplicationBuilder(ShopApplication.class)
            .profiles(profiles)
            .initializers(
                (GenericApplicationContext app) ->
                    app.registerBean(QueryCounter.class, () -> queries))
            .run(
                "--server.port=0",
                "--spring.datasource.url=" + database,
                "--spring.data.redis.url=" + redis,
                // A busy machine must not look like an outage.
                "--seawall.redis.timeout=10s",
                "--seawall.console.token=correct-horse-battery",
                "--logging.level.root=warn"));
  }

  HttpResponse<String> get(String path) {
    return send(request(path));
  }

  HttpResponse<String> put(String path, String json) {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .PUT(HttpRequest.BodyPublishers.ofString(json)));
  }

  @Override
  public void close() {
    app.close();
  }

  private HttpRequest.Builder request(String path) {
    String port = app.getEnvironment().getProperty("local.server.port");
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
        .timeout(Duration.ofMinutes(1));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }
}
