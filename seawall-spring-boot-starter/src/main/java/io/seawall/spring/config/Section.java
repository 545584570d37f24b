package io.seawall.spring.config;

import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.util.StringUtils;

/** A group of properties. Core checks each value, and this names the property that it came from. */
record Section(String prefix) {
  <T> void set(String name, @Nullable T value, Consumer<T> setter) {
    try {
      if (value != null) {
        setter.accept(value);
      }
    } catch (IllegalArgumentException e) {
      throw invalid(name, value, String.valueOf(e.getMessage()));
    }
  }

  /** A blank one counts as not set, so that a placeholder may default to nothing. */
  void setSecret(String name, @Nullable String value, Consumer<String> setter) {
    try {
      if (StringUtils.hasText(value)) {
        setter.accept(value.strip());
      }
    } catch (IllegalArgumentException e) {
      throw invalidSecret(name, String.valueOf(e.getMessage()));
    }
  }

  /** Boot's own exception for an invalid property would print the value. */
  RuntimeException invalidSecret(String name, String reason) {
    return new MisconfigurationException(
        "The value of %s.%s is invalid. It is not shown, because it may hold a password or a token."
            .formatted(prefix, name),
        reason);
  }

  void refuseBeside(String other, String name, @Nullable Object value) {
    if (value != null) {
      throw invalid(name, value, "It conflicts with " + other + ". Remove one of the two.");
    }
  }

  RuntimeException invalid(String name, @Nullable Object value, String reason) {
    return new InvalidConfigurationPropertyValueException(prefix + "." + name, value, reason);
  }
}
