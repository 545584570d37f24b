package io.seawall.spring.web;

import io.seawall.LoadRejectedException;
import io.seawall.Refusal;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.StringUtils;

/** What the servlet and the WebFlux classes have in common. */
final class HttpRules {
  static final String RETRY_AFTER = "Retry-After";

  private static final int FORBIDDEN = 403;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int DEEPEST_CAUSE = 32;
  private static final AntPathMatcher PATHS = new AntPathMatcher();

  private HttpRules() {}

  static boolean isExcluded(CallerProperties properties, String path) {
    return properties.excludePaths().stream().anyMatch(pattern -> PATHS.match(pattern, path));
  }

  /**
   * The prefixes keep a name from passing for an address. Forwarded headers are not read here: they
   * change the remote address only if {@code server.forward-headers-strategy} says so.
   *
   * @param name the user or the header's value, whichever tells callers apart
   */
  static String callerOf(CallerProperties properties, @Nullable String name, String address) {
    if (!StringUtils.hasText(name)) {
      return address;
    }
    return (properties.by() == CallerProperties.Identity.USER ? "user:" : "header:") + name;
  }

  static int statusOf(Refusal refusal) {
    return refusal.reason() == Refusal.Reason.RATE_LIMIT ? TOO_MANY_REQUESTS : FORBIDDEN;
  }

  static void addRetryAfter(Refusal refusal, BiConsumer<String, String> headers) {
    Duration wait = refusal.retryAfter();
    if (wait != null) {
      headers.accept(RETRY_AFTER, Long.toString(Math.max(1, wait.plusMillis(999).toSeconds())));
    }
  }

  static boolean isRejection(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .anyMatch(LoadRejectedException.class::isInstance);
  }
}
