package io.seawall.internal.load;

import io.seawall.LoadRejectedException;
import io.seawall.LoadRejectedException.Reason;
import io.seawall.SourceStatus;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.load.Waiters.WaitResult;
import io.seawall.internal.source.SourceGuard;
import io.seawall.internal.source.SourceLimits;

/** Says why the source was not asked: which cache, which limit, and the setting that changes it. */
public record Rejections(CacheSettings<?, ?> settings, SourceGuard guard, int maxSlowWaiters) {

  LoadRejectedException waitingForLoad(WaitResult waited) {
    return waiting(waited, Reason.SLOW_LOAD, "another caller's load of the key");
  }

  LoadRejectedException waitingForPermit(WaitResult waited) {
    SourceStatus source = guard.status();
    SourceLimits limits = guard.limits();
    boolean rateLimited =
        Math.min(limits.loadsPerSecond(), limits.fleetLoadsPerSecond()) < SourceLimits.UNLIMITED;
    String permit =
        "a permit of source '%s', which has %d of %d loads running and %d waiting (%s; the limit is %s)"
            .formatted(
                source.name(),
                source.running(),
                source.limit(),
                source.waiting(),
                rateLimited ? "maxConcurrentLoads, maxLoadsPerSecond" : "maxConcurrentLoads",
                source.limitReason());
    return waiting(waited, Reason.SOURCE_BUSY, permit);
  }

  LoadRejectedException breakerOpen() {
    String why =
        "its loads from source '%s' fail, hang or are slow, so only probes are sent until one succeeds";
    return rejection(Reason.SOURCE_FAILING, why.formatted(guard.limits().name()));
  }

  LoadRejectedException loadTimedOut() {
    String why = "its loader took more than %d ms (loadTimeout)";
    return rejection(Reason.SLOW_LOAD, why.formatted(settings.loadTimeout()));
  }

  LoadRejectedException nothingToShare() {
    return rejection(
        Reason.CANCELLED,
        "the shared load gave no usable result: it was cancelled, timed out (loadTimeout) or returned a value that cannot be shared. Retry the call");
  }

  IllegalStateException selfReference() {
    return new IllegalStateException(
        "A loader of cache '%s' asked for the very key that it is loading"
            .formatted(settings.name()));
  }

  private LoadRejectedException waiting(WaitResult waited, Reason reason, String what) {
    return switch (waited) {
      case HAPPENED, TIMED_OUT ->
          rejection(
              reason,
              "it waited up to %d ms (maxWait) for %s"
                  .formatted(
                      reason == Reason.SOURCE_BUSY ? settings.maxPermitWait() : settings.maxWait(),
                      what));
      case TOO_MANY ->
          rejection(
              reason,
              "%d callers (maxSlowWaiters) already wait behind slow loads, and it would need %s"
                  .formatted(maxSlowWaiters, what));
      case INTERRUPTED ->
          rejection(Reason.CANCELLED, "it was interrupted while waiting for " + what);
      case CLOSED -> rejection(Reason.CANCELLED, "Seawall was closed");
    };
  }

  private LoadRejectedException rejection(Reason reason, String why) {
    return new LoadRejectedException(
        reason, "Cache '" + settings.name() + "' has no value for a read: " + why);
  }
}
