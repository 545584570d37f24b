package io.seawall.internal.load;

import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.concurrent.Driver;
import io.seawall.internal.event.Steps;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.time.NodeClock;
import org.jspecify.annotations.Nullable;

/** What all keys of one read share. Its steps run one after another, so it needs no lock. */
public final class ReadContext<K, V> {
  /**
   * A transaction holds a connection, and the load that it waits for may be waiting for one. A
   * put-if-absent may be in a transaction too.
   */
  private static final long MAX_WAIT_IN_TRANSACTION_MILLIS = 1_000;

  /** What a read is for. */
  public enum Purpose {
    READ,
    /** Looks in the tiers, and loads nothing. */
    PEEK,
    /** Replaces values that can still be served. It never waits. */
    REFRESH,
    /** Loads keys that nobody has asked for yet, at a lower priority than reads. */
    WARM_UP,
    /** Its loader returns a value that is at hand, so the source and its lag play no part. */
    PUT_IF_ABSENT;

    /** Whether its loader can bring a newer value for one that is due. */
    public boolean mayRefresh() {
      return this != PEEK && this != PUT_IF_ABSENT;
    }
  }

  /** The transaction that the loader runs in. */
  public record InTransaction(boolean readOnly, SourceReadTime snapshot) {}

  public final BatchLoader<K, V> loader;
  public final Purpose purpose;
  public final Driver driver;
  public final Steps steps;

  /** The load whose loader made this read, if any. */
  public final @Nullable LoadScope scope;

  public final long startMillis;
  final long startNanos;
  final @Nullable InTransaction transaction;
  private final long maxWait;
  private long remainingWait;

  public ReadContext(
      BatchLoader<K, V> loader,
      Purpose purpose,
      Driver driver,
      Steps steps,
      @Nullable LoadScope scope,
      @Nullable InTransaction transaction,
      long maxWait,
      NodeClock clock) {
    this.loader = loader;
    this.purpose = purpose;
    this.driver = driver;
    this.steps = steps;
    this.scope = scope;
    this.transaction = transaction;
    this.maxWait =
        transaction == null && purpose != Purpose.PUT_IF_ABSENT
            ? maxWait
            : Math.min(maxWait, MAX_WAIT_IN_TRANSACTION_MILLIS);
    remainingWait = this.maxWait;
    startNanos = clock.nanos();
    startMillis = clock.millisAt(startNanos);
  }

  /** A refresh by this read's caller. */
  public ReadContext<K, V> inlineRefresh(NodeClock clock) {
    return new ReadContext<>(loader, Purpose.REFRESH, driver, steps, scope, transaction, 0, clock);
  }

  public ReadContext<K, V> backgroundRefresh(AsyncDriver background, NodeClock clock) {
    return new ReadContext<>(loader, Purpose.REFRESH, background, steps, null, null, 0, clock);
  }

  /** Whether it is a caller's read outside a transaction. */
  public boolean isPlainRead() {
    return purpose == Purpose.READ && transaction == null;
  }

  /** Each batch of a bulk read may wait again, unless an earlier one has used up its wait. */
  public void renewWait() {
    remainingWait = remainingWait > 0 ? maxWait : 0;
  }

  long remainingWait() {
    return remainingWait;
  }

  long waited() {
    return maxWait - remainingWait;
  }

  void spendWait(long millis) {
    remainingWait -= millis;
  }

  /** The permit of the loader that made this read, if that loads from the same source. */
  @Nullable Permit heldPermit(SourceGuard source) {
    return scope == null ? null : scope.permitOf(source);
  }
}
