package io.seawall.internal.engine;

import io.seawall.Transactions.Transaction;

/**
 * A view of the source from before the lease was taken, as a transaction has. The lease then proves
 * nothing about the time in between; the trace that a write leaves for {@code sourceLag} has to.
 */
record Snapshot(long takenAt, Layers<?, ?> cache) {
  /** Nodes agree on Redis's clock only this closely. */
  private static final long CLOCK_ERROR_MILLIS = 2;

  static Snapshot of(Transaction transaction, Layers<?, ?> cache) {
    return new Snapshot(cache.clock.now() - transaction.age().toMillis(), cache);
  }

  /** Whether a write since the snapshot would still have its trace. */
  boolean isRecent() {
    return cache.clock.now() - takenAt < cache.settings.sourceLag();
  }

  /** Whether the write that settles at this time may have come after the snapshot. */
  boolean predatesWrite(long settlesAt) {
    return takenAt - CLOCK_ERROR_MILLIS <= settlesAt - cache.settings.sourceLag();
  }
}
