package io.seawall;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Why {@link Callers#admit} turned a request away.
 *
 * @param reason what stood in the way
 * @param retryAfter how long that lasts, or null for a ban without expiry
 */
public record Refusal(Reason reason, @Nullable Duration retryAfter) {
  /** What stood in the way. */
  public enum Reason {
    /** The caller has used up its rate limit. */
    RATE_LIMIT,
    /** The caller, or a range that holds it, was passed to {@link Callers#ban}. */
    MANUAL_BAN,
    /** Most of the caller's reads were for absent or invalid keys. */
    AUTOMATIC_BAN
  }
}
