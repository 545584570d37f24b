package io.seawall.internal.monitor;

import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A condition that holds on this node right now, and its description. */
public record AlertCondition(AlertKind kind, String subject, String text) {

  @SuppressWarnings("AnnotateFormatMethod")
  static AlertCondition of(AlertKind kind, String subject, String format, Object... arguments) {
    return new AlertCondition(kind, subject, String.format(Locale.ROOT, format, arguments));
  }

  /** The same on every node that finds it. */
  String id() {
    return kind + ":" + subject;
  }

  /** Null for an id that only a later release knows. */
  static @Nullable AlertCondition named(String id) {
    for (AlertKind kind : AlertKind.values()) {
      if (id.startsWith(kind + ":")) {
        return new AlertCondition(kind, id.substring(kind.name().length() + 1), "");
      }
    }
    return null;
  }

  Alert toAlert(boolean firing, long ageMillis, long quietMillis) {
    return new Alert(
        kind, subject, firing, text, Duration.ofMillis(ageMillis), Duration.ofMillis(quietMillis));
  }
}
