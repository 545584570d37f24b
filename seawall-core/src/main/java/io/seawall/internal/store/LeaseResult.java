package io.seawall.internal.store;

import io.seawall.internal.entry.Lifetime;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request for a lease.
 *
 * @param lease present if it was granted
 * @param lagWindowEnd until when the source may still show the row from before the key's last write
 */
public record LeaseResult(Status status, @Nullable Lease lease, long lagWindowEnd) {
  public static final LeaseResult UNANSWERED =
      new LeaseResult(Status.UNANSWERED, null, Lifetime.NEVER);

  /** What the node should do next. */
  public enum Status {
    /** Load, then fill. */
    GRANTED,
    /** Another node has stored a value. Read again. */
    CHANGED,
    /** Another node is loading. Wait. */
    HELD,
    /** Another node is loading, but the last leases were broken. Load without a lease. */
    CONTENDED,
    /** The store is unavailable. Load without a lease. */
    UNANSWERED
  }
}
