package io.seawall.spring.config;

import io.seawall.AlertSettings;
import io.seawall.monitor.AlertKind;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.StringUtils;

/**
 * The built-in alerts, which are on and go to the log by default.
 *
 * @param thresholds Thresholds by kind of alert, such as low-hit-rate=0.7.
 * @param disabled Kinds of alert that never fire.
 * @param includeKeys Whether alerts may name keys and callers, which can be secrets.
 * @param startUpGrace How long a new cache may stay cold before its traffic is judged. The default
 *     is 5 minutes.
 * @param webhook URL that is sent each alert as a JSON object.
 * @param slack URL of an incoming webhook of Slack's.
 * @param dingTalk URL of a custom robot of DingTalk's.
 * @param dingTalkSecret Secret that this robot signs by, if it has one.
 */
public record AlertProperties(
    @DefaultValue Map<AlertKind, Double> thresholds,
    @DefaultValue List<AlertKind> disabled,
    @Nullable Boolean includeKeys,
    @Nullable Duration startUpGrace,
    @Nullable String webhook,
    @Nullable String slack,
    @Nullable String dingTalk,
    @Nullable String dingTalkSecret) {

  void apply(Section section, AlertSettings alerts) {
    thresholds.forEach(
        (kind, value) ->
            section.set(
                "thresholds." + kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                value,
                threshold -> alerts.threshold(kind, threshold)));
    disabled.forEach(alerts::disable);
    section.set("include-keys", includeKeys, alerts::includeKeys);
    section.set("start-up-grace", startUpGrace, alerts::startUpGrace);
    section.setSecret("webhook", webhook, alerts::webhook);
    section.setSecret("slack", slack, alerts::slack);
    String secret = StringUtils.hasText(dingTalkSecret) ? dingTalkSecret.strip() : null;
    section.setSecret("ding-talk", dingTalk, url -> alerts.dingTalk(url, secret));
    if (secret != null && !StringUtils.hasText(dingTalk)) {
      throw section.invalidSecret(
          "ding-talk-secret", "It is of no use without ding-talk, the URL.");
    }
  }

  /** Without the URLs and the secret. */
  @Override
  public String toString() {
    return "seawall.alerts";
  }
}
