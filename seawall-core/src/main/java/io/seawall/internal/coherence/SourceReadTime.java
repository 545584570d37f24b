package io.seawall.internal.coherence;

import io.seawall.Transactions.Transaction;
import io.seawall.internal.time.NodeClock;

/**
 * When a value was read from the source, if that was before its lease was taken. A transaction may
 * read data older than its lease, so the time of the entry's last write must be checked as well.
 *
 * @param watched whether the reader has listened for writes since then, and leaves those keys out
 */
public record SourceReadTime(long at, boolean watched) {
  /** Nodes agree on Redis's clock only this closely. */
  static final long CLOCK_ERROR_MILLIS = 2;

  public static SourceReadTime of(Transaction transaction, NodeClock clock) {
    return new SourceReadTime(NodeClock.toMillis(clock.startNanosOf(transaction::age)), false);
  }

  public boolean mayPrecede(long writtenAt) {
    return writtenAt > clearlyBefore(at);
  }

  /**
   * The latest time that another node's write can carry, and still be known to precede this one.
   */
  static long clearlyBefore(long time) {
    return time - CLOCK_ERROR_MILLIS - 1;
  }
}
