package io.seawall;

import io.seawall.internal.entry.Expiry;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks of single settings. A bad one throws, naming the setting, the rule and the value. */
final class Rules {
  private Rules() {}

  static long positiveMillis(String setting, Duration value) {
    Objects.requireNonNull(value, setting);
    require(value.compareTo(Duration.ofMillis(1)) >= 0, setting, "at least 1 ms", value);
    return Expiry.millis(value);
  }

  static long millis(String setting, Duration value) {
    Objects.requireNonNull(value, setting);
    require(!value.isNegative(), setting, "zero or more", value);
    return Expiry.millis(value);
  }

  static int positive(String setting, int value) {
    require(value > 0, setting, "at least 1", value);
    return value;
  }

  static double share(String setting, double value) {
    require(value >= 0 && value < 1, setting, "at least 0 and less than 1", value);
    return value;
  }

  static String name(String setting, String value) {
    require(
        !Objects.requireNonNull(value, setting).isBlank(), setting, "a name", "'" + value + "'");
    return value;
  }

  static void require(boolean holds, String setting, String rule, Object value) {
    if (!holds) {
      throw new IllegalArgumentException(setting + " must be " + rule + ", not " + value);
    }
  }

  static void zeroIfStrict(boolean strict, String cache, String setting, @Nullable Long value) {
    if (strict && value != null && value > 0) {
      throw new IllegalArgumentException(
          "Cache '%s': strict and %s conflict, because strict sets it to zero"
              .formatted(cache, setting));
    }
  }
}
