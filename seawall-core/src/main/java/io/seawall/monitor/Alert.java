package io.seawall.monitor;

import io.seawall.internal.reflect.NotStored;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Something that an operator should know of, or the news that it is over.
 *
 * @param kind what is wrong, which also tells the likely storm and the next step
 * @param subject the name of the cache or source, or else "Redis" or "callers"
 * @param firing false once it is over
 * @param finding what was measured. It names keys and callers only if that was asked for.
 * @param age the time since it began to fire, or since it ended
 * @param quietFor how long ago its condition last held: zero while it does. An alert goes on firing
 *     for 30 seconds after that. Null from a node that does not report it.
 */
public record Alert(
    AlertKind kind,
    String subject,
    boolean firing,
    String finding,
    Duration age,
    @NotStored @Nullable Duration quietFor) {
  /** An alert of which it is not known whether its condition still holds. */
  public Alert(AlertKind kind, String subject, boolean firing, String finding, Duration age) {
    this(kind, subject, firing, finding, age, null);
  }

  /** All of it, as one line for people. */
  public String message() {
    return firing
        ? "%s (%s): %s Likely storm: %s. Next step: %s"
            .formatted(kind.title(), subject, finding, kind.storm(), kind.nextStep())
        : "Resolved: %s (%s)".formatted(kind.title(), subject);
  }
}
