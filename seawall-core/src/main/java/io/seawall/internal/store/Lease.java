package io.seawall.internal.store;

import io.seawall.internal.entry.Entry;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The right to store one key's next value. It is the lock between nodes, and it prevents a stale
 * fill: a write of the key breaks the lease, and a broken lease stores nothing.
 */
public interface Lease {
  /** A lease that is not renewed ends after this time, so a dead node delays nobody for long. */
  long LENGTH_MILLIS = 2_000;

  long RENEWAL_MILLIS = LENGTH_MILLIS / 4;

  /** What the store said when the lease ended. */
  enum LeaseOutcome {
    /** The key was not written between the claim and the request to end the lease. */
    UNBROKEN,
    BROKEN,
    UNKNOWN
  }

  void renew();

  /** Stores an encoded value, or an absent marker for null, and ends the lease. */
  CompletableFuture<LeaseOutcome> fill(byte @Nullable [] value, Entry<?> entry);

  /** Ends the lease, so that the next node can load. */
  CompletableFuture<LeaseOutcome> release();

  /** Ends the lease, and tells the waiting nodes to load in parallel, since no value will come. */
  CompletableFuture<LeaseOutcome> releaseAsUnstorable();
}
