package io.seawall.internal.engine;

import io.seawall.LoadRejectedException;
import io.seawall.LoadRejectedException.Reason;
import io.seawall.SourceStatus;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.engine.Waiters.Verdict;
import io.seawall.internal.source.SourceLimits;

/** Says why the source was not asked: which cache, which limit, and the setting that changes it. */
final class Rejections {
  private Rejections() {}

  static LoadRejectedException waitingForLoad(CacheComponents<?, ?> cache, Verdict verdict) {
    return waiting(cache, verdict, Reason.SLOW_LOAD, "another caller's load of the key");
  }

  static LoadRejectedException waitingForPermit(CacheComponents<?, ?> cache, Verdict verdict) {
    SourceStatus source = cache.guard.status();
    SourceLimits limits = cache.guard.limits();
    boolean paced =
        Math.min(limits.loadsPerSecond(), limits.fleetLoadsPerSecond()) < SourceLimits.UNLIMITED;
    String permit =
        "a permit of source '%s', which has %d of %d loads running and %d waiting (%s)"
            .formatted(
                source.name(),
                source.running(),
                source.limit(),
                source.waiting(),
                paced ? "maxConcurrentLoads, maxLoadsPerSecond" : "maxConcurrentLoads");
    return waiting(cache, verdict, Reason.SOURCE_BUSY, permit);
  }

  static LoadRejectedException breakerOpen(CacheComponents<?, ?> cache) {
    String why = "source '%s' is failing or slow, and sees only probes until one succeeds";
    return refusal(cache, Reason.SOURCE_FAILING, why.formatted(cache.guard.limits().name()));
  }

  static LoadRejectedException loadTimedOut(CacheComponents<?, ?> cache) {
    String why = "its loader took more than %d ms (loadTimeout)";
    return refusal(cache, Reason.SLOW_LOAD, why.formatted(cache.settings.loadTimeout()));
  }

  static LoadRejectedException nothingToShare(CacheComponents<?, ?> cache) {
    String why =
        "the load that it waited for was cancelled, timed out (loadTimeout) or brought a value that"
            + " cannot be shared, and its own loader needs a thread that has moved on. Read again";
    return refusal(cache, Reason.CANCELLED, why);
  }

  static <V> Failed<V> selfReference(CacheComponents<?, V> cache) {
    String message = "A loader of cache '%s' asked for the very key that it is loading";
    return new Failed<>(new IllegalStateException(message.formatted(cache.settings.name())), false);
  }

  private static LoadRejectedException waiting(
      CacheComponents<?, ?> cache, Verdict verdict, Reason reason, String what) {
    return switch (verdict) {
      case HAPPENED, TIMED_OUT ->
          refusal(
              cache,
              reason,
              "it waited %d ms (maxWait) for %s".formatted(cache.settings.maxWait(), what));
      case TOO_MANY ->
          refusal(
              cache,
              reason,
              "%d callers (maxSlowWaiters) already wait behind slow loads, and it would need %s"
                  .formatted(cache.node.waiters.slowLimit, what));
      case INTERRUPTED ->
          refusal(cache, Reason.CANCELLED, "it was interrupted while waiting for " + what);
      case CLOSED -> refusal(cache, Reason.CANCELLED, "Seawall was closed");
    };
  }

  private static LoadRejectedException refusal(
      CacheComponents<?, ?> cache, Reason reason, String why) {
    return new LoadRejectedException(
        reason, "Cache '" + cache.settings.name() + "' has no value for a read: " + why);
  }
}
