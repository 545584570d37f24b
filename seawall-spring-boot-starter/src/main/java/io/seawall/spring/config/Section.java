package io.seawall.spring.config;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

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

  void refuseBeside(String other, String name, @Nullable Object value) {
    if (value != null) {
      throw invalid(name, value, "It conflicts with " + other + ". Remove one of the two.");
    }
  }

  RuntimeException invalid(String name, @Nullable Object value, String reason) {
    return new InvalidConfigurationPropertyValueException(prefix + "." + name, value, reason);
  }
}
