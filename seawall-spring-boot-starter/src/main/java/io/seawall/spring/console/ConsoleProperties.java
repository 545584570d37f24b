package io.seawall.spring.console;

import org.jspecify.annotations.Nullable;

/**
 * Everything under {@code seawall.console}.
 *
 * @param enabled Whether there is an Actuator endpoint "seawall" with the console. It needs
 *     seawall-console on the class path, and must also be exposed.
 * @param actions Whether the console may show values, change caches and ban callers.
 * @param token The secret that each action needs: 16 to 256 printable ASCII characters.
 */
public record ConsoleProperties(boolean enabled, boolean actions, @Nullable String token) {
  @Override
  public String toString() {
    return "ConsoleProperties[enabled=" + enabled + ", actions=" + actions + "]";
  }
}
