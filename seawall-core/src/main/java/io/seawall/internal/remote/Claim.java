package io.seawall.internal.remote;

import io.seawall.internal.model.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request for a lease.
 *
 * @param settlesAt until when the source may still show what preceded the key's last write
 */
public record Claim(Verdict verdict, @Nullable Lease lease, long settlesAt) {
  public static final Claim UNANSWERED = new Claim(Verdict.UNANSWERED, null, Lifetime.SETTLED);

  /** The replies of {@code claim.lua}, and the lack of one. */
  public enum Verdict {
    GRANTED,
    CHANGED,
    HELD,
    CROWDED,
    UNANSWERED
  }
}
