package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.monitor.Alert;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An address that takes alerts by HTTP. Its URL is a secret, so only its host is ever logged. */
public final class Webhook {
  private static final int ATTEMPTS = 4;
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long TIMEOUT_SECONDS = 10;
  private static final int MAX_REPLY_BYTES = 4_096;

  /** Made at the first alert, because it keeps a thread. It follows no redirect. */
  private static final class Http {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  final URI url;
  private final WebhookFormat format;

  public Webhook(URI url, WebhookFormat format) {
    this.url = url;
    this.format = format;
  }

  /**
   * Blocks until the alert is delivered, or every attempt has failed.
   *
   * @return why the last attempt failed; null after a success or an interrupt
   */
  @Nullable String send(Alert alert, String namespace, String node) {
    String body = format.body(alert, namespace, node);
    try {
      String error = attempt(body);
      for (int tried = 1; error != null && tried < ATTEMPTS; tried++) {
        Thread.sleep(FIRST_PAUSE_MILLIS << (2 * (tried - 1)));
        error = attempt(body);
      }
      return error;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
  }

  /** The error, or null on success. */
  private @Nullable String attempt(String body) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(format.address(url))
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    ByteBuffer reply = ByteBuffer.allocate(MAX_REPLY_BYTES);
    var exchange =
        Http.CLIENT.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part ->
                    part.ifPresent(
                        bytes -> reply.put(bytes, 0, Math.min(bytes.length, reply.remaining())))));
    try {
      int status = exchange.get(TIMEOUT_SECONDS, TimeUnit.SECONDS).statusCode();
      return status / 100 == 2
          ? format.errorIn(UTF_8.decode(reply.flip()).toString())
          : "status " + status;
    } catch (ExecutionException e) {
      return String.valueOf(e.getCause());
    } catch (TimeoutException e) {
      exchange.cancel(true);
      return "no answer in " + TIMEOUT_SECONDS + " s";
    }
  }
}
