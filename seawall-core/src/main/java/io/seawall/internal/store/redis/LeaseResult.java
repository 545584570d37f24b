package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request for a lease.
 *
 * @param lagWindowEnd until when the source may still show what preceded the key's last write
 */
public record LeaseResult(Verdict verdict, @Nullable Lease lease, long lagWindowEnd) {
  public static final LeaseResult UNANSWERED =
      new LeaseResult(Verdict.UNANSWERED, null, Lifetime.NEVER);

  /** The replies of {@code claim.lua}, and the lack of one. */
  public enum Verdict {
    GRANTED,
    CHANGED,
    HELD,
    CROWDED,
    UNANSWERED
  }
}
