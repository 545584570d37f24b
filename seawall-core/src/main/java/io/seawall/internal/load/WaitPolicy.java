package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.load.Waiters.WaitResult;
import io.seawall.internal.source.CacheHealth;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.StepInterceptor.Step;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongPredicate;

/** How long the callers of one cache wait for a permit, and for the load of another caller. */
public record WaitPolicy(
    CacheSettings<?, ?> settings,
    SourceGuard guard,
    CacheHealth health,
    Waiters waiters,
    NodeClock clock) {

  /**
   * After the usual wait a caller gives up if it has a stale value or a fallback, or the source is
   * shown to be at its capacity. Otherwise the limit may still be growing, and it waits on.
   */
  CompletableFuture<WaitResult> awaitPermit(
      ReadContext<?, ?> context, CompletableFuture<?> permit, boolean hasStaleValue) {
    if (permit.isDone()) {
      return completedFuture(WaitResult.HAPPENED);
    }
    // It may have waited already, as the follower of a load that got no permit.
    long deadline = clock.now() + settings.maxPermitWait() - context.waited();
    boolean hasAnswer = hasStaleValue || settings.fallback() != null;
    LongPredicate isStalled = now -> now - guard.lastGrantAt() > health.stallMillis();
    return context.steps.run(
        Step.WAIT_FOR_PERMIT,
        () ->
            waiters.await(
                context,
                permit,
                now ->
                    now >= deadline && (hasAnswer || guard.isAtCapacity() || isStalled.test(now)),
                isStalled));
  }

  /**
   * A caller with a stale value waits only until the load hangs. One with a fallback waits as long
   * as for a permit. So does everyone while the pool is exhausted, since the waiters may hold the
   * connections that the load needs.
   *
   * @param since when the oldest of the awaited loads was asked for
   */
  CompletableFuture<WaitResult> awaitLoad(
      ReadContext<?, ?> context, CompletableFuture<?> load, long since, boolean hasStaleValue) {
    if (load.isDone()) {
      return completedFuture(WaitResult.HAPPENED);
    }
    long shortDeadline = clock.now() + settings.maxPermitWait();
    return context.steps.run(
        Step.WAIT_FOR_LOAD,
        () ->
            waiters.await(
                context,
                load,
                now ->
                    (hasStaleValue && now - since >= health.hangMillis())
                        || (now >= shortDeadline
                            && (settings.fallback() != null || guard.isPoolExhausted())),
                now -> now - since > health.stallMillis()));
  }
}
