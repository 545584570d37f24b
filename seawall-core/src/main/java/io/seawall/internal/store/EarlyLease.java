package io.seawall.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A lease that a read has taken before it knew whether it would load. It is used or given back,
 * once.
 */
public final class EarlyLease {
  private final AtomicReference<@Nullable LeaseResult> granted;

  public EarlyLease(LeaseResult granted) {
    this.granted = new AtomicReference<>(granted);
  }

  /** Null if it has been given back. */
  public @Nullable LeaseResult take() {
    return granted.getAndSet(null);
  }

  /** Does nothing if it has been taken. */
  public void giveBack() {
    LeaseResult unused = take();
    if (unused != null) {
      requireNonNull(unused.lease()).release();
    }
  }
}
