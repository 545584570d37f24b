package io.seawall;

import io.seawall.internal.monitor.AlertPlan;
import io.seawall.internal.monitor.Webhook;
import io.seawall.internal.monitor.WebhookFormat;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings of the built-in alerts. All are on by default, and go to the logger {@code
 * io.seawall.alerts}. While Redis is up, one node announces an alert for all nodes that have the
 * same webhooks and as many listeners.
 *
 * <p>Each receiver has its own thread and a queue of 1,000 alerts. A webhook gets four attempts of
 * up to 10 seconds, no redirect is followed, and only its host is ever logged. An alert that fires
 * during a deploy that changes the webhooks is announced again, and resolves only at the new ones.
 */
public final class AlertSettings {
  private final Map<AlertKind, Double> thresholds = new EnumMap<>(AlertKind.class);
  private final Set<AlertKind> disabled = EnumSet.noneOf(AlertKind.class);
  private final List<Consumer<Alert>> listeners = new ArrayList<>();
  private final List<Webhook> webhooks = new ArrayList<>();
  private long startUpGrace = Duration.ofMinutes(5).toMillis();
  private boolean includeKeys;

  AlertSettings() {}

  /** Replaces an alert's threshold. {@link AlertKind} says what each means. */
  public AlertSettings threshold(AlertKind kind, double value) {
    String setting = "The threshold of " + kind;
    switch (kind) {
      case LOW_HIT_RATE, REDIS_MEMORY ->
          Rules.require(value > 0 && value <= 1, setting, "a share above 0 and at most 1", value);
      case LOAD_SPIKE, ABSENT_SURGE -> Rules.require(value > 1, setting, "a factor above 1", value);
      case REDIS_DOWN, SOURCE_FAILING, FILTER_IMPAIRED ->
          Rules.require(value >= 0, setting, "zero or more seconds", value);
      default -> Rules.require(value > 0, setting, "above 0", value);
    }
    thresholds.put(kind, value);
    return this;
  }

  /** Turns these alerts off. */
  public AlertSettings disable(AlertKind... kinds) {
    disabled.addAll(List.of(kinds));
    return this;
  }

  /**
   * How long a new cache may be busy and still cold before its traffic is judged. One that is warm
   * and steady sooner is judged from then on. The default is 5 minutes.
   */
  public AlertSettings startUpGrace(Duration time) {
    startUpGrace = Rules.millis("startUpGrace", time);
    return this;
  }

  /** Lets alerts name keys and callers. Off by default, because either can be a secret. */
  public AlertSettings includeKeys(boolean on) {
    includeKeys = on;
    return this;
  }

  /** Adds a listener. It hears of alerts in their order, on a thread of its own. */
  public AlertSettings listener(Consumer<Alert> listener) {
    listeners.add(Objects.requireNonNull(listener, "listener"));
    return this;
  }

  /**
   * Adds a webhook that is sent each alert as a JSON object, with {@code version} (1), {@code
   * status} ({@code firing} or {@code resolved}), {@code alert}, {@code subject}, {@code
   * namespace}, {@code node}, {@code finding}, {@code storm}, {@code nextStep} and {@code message}.
   */
  public AlertSettings webhook(String url) {
    return add("webhook", url, new WebhookFormat.Generic());
  }

  /** Adds an incoming webhook of Slack's. */
  public AlertSettings slack(String url) {
    return add("slack", url, new WebhookFormat.Slack());
  }

  /**
   * Adds a custom robot of DingTalk's, with the secret that it signs by, if it has one. Each line
   * starts with {@code [Seawall}, for a robot that filters by keyword.
   */
  public AlertSettings dingTalk(String url, @Nullable String secret) {
    Rules.require(
        secret == null || !secret.isBlank(), "dingTalk's secret", "null or some text", "blank");
    return add("dingTalk", url, new WebhookFormat.DingTalk(secret));
  }

  AlertPlan toPlan() {
    Map<AlertKind, Double> inForce = new EnumMap<>(AlertKind.class);
    for (AlertKind kind : AlertKind.values()) {
      inForce.put(kind, thresholds.getOrDefault(kind, kind.defaultThreshold()));
    }
    inForce.keySet().removeAll(disabled);
    return new AlertPlan(
        inForce, startUpGrace, includeKeys, List.copyOf(listeners), List.copyOf(webhooks));
  }

  /** The URL holds a token, so no message repeats it. */
  private AlertSettings add(String setting, String url, WebhookFormat dialect) {
    String rule =
        setting + " must be a URL of the form https://host/path, without user, password or #";
    URI address;
    try {
      address = new URI(Objects.requireNonNull(url, setting));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(rule + ": " + e.getReason() + " at index " + e.getIndex());
    }
    if (!url.matches("(?i)https?://[^#]+")
        || address.getHost() == null
        || address.getUserInfo() != null) {
      throw new IllegalArgumentException(rule);
    }
    webhooks.add(new Webhook(address, dialect));
    return this;
  }
}
