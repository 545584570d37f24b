package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.monitor.Alert;
import java.net.URI;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The request format of one kind of webhook. */
public sealed interface WebhookFormat {
  String body(List<Alert> alerts, String namespace, String node);

  /** Ten alerts are well within what the chat services take as one text. */
  default int alertsPerMessage() {
    return 10;
  }

  /** The least time between two requests. */
  long spacingMillis();

  default URI address(URI url) {
    return url;
  }

  /** The error in the body of a reply with a success status, or null if there is none. */
  default @Nullable String errorIn(String reply) {
    return null;
  }

  /** Whether such an error asks for a pause. */
  default boolean meansTooFast(String error) {
    return false;
  }

  /** Every part of the alert as a field. */
  final class Generic implements WebhookFormat {
    @Override
    public int alertsPerMessage() {
      return 1;
    }

    @Override
    public long spacingMillis() {
      return 0;
    }

    @Override
    public String body(List<Alert> alerts, String namespace, String node) {
      Alert alert = alerts.get(0);
      return """
          {"version":1,"status":%s,"alert":%s,"subject":%s,"namespace":%s,"node":%s,\
          "finding":%s,"storm":%s,"nextStep":%s,"message":%s}"""
          .formatted(
              quoted(alert.firing() ? "firing" : "resolved"),
              quoted(alert.kind().name()),
              quoted(alert.subject()),
              quoted(namespace),
              quoted(node),
              quoted(alert.finding()),
              quoted(alert.kind().storm()),
              quoted(alert.kind().nextStep()),
              quoted(alert.message()));
    }
  }

  /** An incoming webhook of Slack's, where angle brackets would make links and mentions. */
  final class Slack implements WebhookFormat {
    @Override
    public long spacingMillis() {
      return 1_000;
    }

    @Override
    public String body(List<Alert> alerts, String namespace, String node) {
      String text =
          lines(alerts, namespace, node)
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;");
      return "{\"mrkdwn\":false,\"text\":" + quoted(text) + "}";
    }
  }

  /** A custom robot of DingTalk's. With a secret, each request is signed together with the time. */
  final class DingTalk implements WebhookFormat {
    private static final Pattern ERROR = Pattern.compile("\"errcode\"\\s*:\\s*(-?[1-9]\\d*)");

    private final @Nullable String secret;

    public DingTalk(@Nullable String secret) {
      this.secret = secret;
    }

    /** A robot takes 20 messages a minute from all nodes together, so one node sends 6. */
    @Override
    public long spacingMillis() {
      return 10_000;
    }

    @Override
    public boolean meansTooFast(String error) {
      return error.equals("errcode 130101") || error.equals("errcode 410100");
    }

    @Override
    public String body(List<Alert> alerts, String namespace, String node) {
      return "{\"msgtype\":\"text\",\"text\":{\"content\":"
          + quoted(lines(alerts, namespace, node))
          + "}}";
    }

    @Override
    public URI address(URI url) {
      if (secret == null) {
        return url;
      }
      long time = System.currentTimeMillis();
      try {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
        String sign =
            Base64.getEncoder().encodeToString(mac.doFinal((time + "\n" + secret).getBytes(UTF_8)));
        String separator = url.getRawQuery() == null ? "?" : "&";
        return URI.create(
            url + separator + "timestamp=" + time + "&sign=" + URLEncoder.encode(sign, UTF_8));
      } catch (GeneralSecurityException e) {
        throw new AssertionError("Every JDK has HMAC with SHA-256", e);
      }
    }

    @Override
    public @Nullable String errorIn(String reply) {
      Matcher error = ERROR.matcher(reply);
      return error.find() ? "errcode " + error.group(1) : null;
    }
  }

  private static String lines(List<Alert> alerts, String namespace, String node) {
    return alerts.stream()
        .map(alert -> "[Seawall " + namespace + ", " + node + "] " + alert.message())
        .collect(Collectors.joining("\n"));
  }

  /** A JSON string. Core has no JSON library, and this is all the JSON that it writes. */
  private static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted((int) c) : c);
    }
    return out.append('"').toString();
  }
}
