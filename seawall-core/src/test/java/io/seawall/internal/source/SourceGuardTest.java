package io.seawall.internal.source;

import static io.seawall.internal.source.SourceLimits.UNLIMITED;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SourceGuardTest {
  private final AtomicLong skipped = new AtomicLong();
  private final SourceGuard guard =
      new SourceGuard(
          new SourceLimits(
              "one", 1, 1, UNLIMITED, UNLIMITED, UNLIMITED, 1_000, failure -> true, null),
          new NodeClock(skipped::get));
  private final Permit.Request request =
      new Permit.Request(guard.newCache("rows"), 1, false, false);

  @Test
  void aLoadInATransactionCountsAsProgress() {
    skipped.set(60_000);

    guard.admitAtOnce(request, null);

    assertThat(guard.lastGrantAt()).isGreaterThanOrEqualTo(60_000);
  }

  /** A read on another thread found its loader running, and the loader ended before it asked. */
  @Test
  void aPermitThatHasGoneToAnotherLoadIsNotLent() {
    Permit lender = guard.request(request);
    Permit next = guard.request(request);
    guard.end(lender, LoadOutcome.SUCCESS, 0);

    Permit late = guard.borrow(request, lender);

    assertThat(next.isGranted()).isTrue();
    assertThat(late.isGranted()).isFalse();
    guard.end(next, LoadOutcome.SUCCESS, 0);
    assertThat(late.isGranted()).isTrue();
  }
}
