package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  private static final int TOO_MANY_REQUESTS = 429;
  private static final long USUAL_PAUSE_MILLIS = 60_000;
  private static final long TIMEOUT_SECONDS = 10;
  private static final int MAX_REPLY_BYTES = 4_096;

  /** Made at the first alert, because it keeps a thread. It follows no redirect. */
  private static final class Http {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  /** {@code pauseMillis} is what the receiver has asked for, or zero. */
  record Failure(String reason, long pauseMillis) {}

  final URI url;
  final WebhookFormat format;

  public Webhook(URI url, WebhookFormat format) {
    this.url = url;
    this.format = format;
  }

  /** Makes one attempt. Null stands for success. */
  @Nullable Failure post(String body) throws InterruptedException {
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
      HttpResponse<Void> response = exchange.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
      if (response.statusCode() / 100 != 2) {
        return new Failure("status " + response.statusCode(), pauseAskedBy(response));
      }
      String error = format.errorIn(UTF_8.decode(reply.flip()).toString());
      return error == null
          ? null
          : new Failure(error, format.meansTooFast(error) ? USUAL_PAUSE_MILLIS : 0);
    } catch (ExecutionException e) {
      return new Failure(String.valueOf(e.getCause()), 0);
    } catch (TimeoutException e) {
      exchange.cancel(true);
      return new Failure("no answer in " + TIMEOUT_SECONDS + " s", 0);
    }
  }

  /** A date in {@code Retry-After} gets the usual pause, since no node trusts its wall clock. */
  private static long pauseAskedBy(HttpResponse<?> response) {
    String asked = response.headers().firstValue("Retry-After").orElse("");
    if (asked.matches("\\d{1,9}")) {
      return 1_000 * Math.max(1, Long.parseLong(asked));
    }
    return asked.isEmpty() && response.statusCode() != TOO_MANY_REQUESTS ? 0 : USUAL_PAUSE_MILLIS;
  }
}
