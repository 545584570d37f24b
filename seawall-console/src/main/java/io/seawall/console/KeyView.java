package io.seawall.console;

import io.seawall.Origin;
import io.seawall.monitor.KeyReport;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link KeyReport} whose value is text of a bounded length. */
record KeyView(
    String cache,
    String redisKey,
    boolean filtered,
    boolean loading,
    @Nullable Held held,
    boolean redisUnreachable) {
  private static final int MAX_CHARACTERS = 10_000;

  record Held(Origin origin, @Nullable String value, int bytes, Duration age, Duration expiresIn) {}

  static KeyView of(String cache, KeyReport report) {
    KeyReport.Held held = report.held();
    return new KeyView(
        cache,
        report.redisKey(),
        report.filtered(),
        report.loading(),
        held == null
            ? null
            : new Held(
                held.origin(), print(held.value()), held.bytes(), held.age(), held.expiresIn()),
        report.redisUnreachable());
  }

  /** By {@code toString}, so that a class which hides its secrets from logs hides them here too. */
  private static @Nullable String print(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    // Inside an array, an array of any type prints its items.
    String bracketed = Arrays.deepToString(new Object[] {value});
    String text = bracketed.substring(1, bracketed.length() - 1);
    return text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) + "…" : text;
  }
}
