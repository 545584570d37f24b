package io.seawall.internal.source;

import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A cap on loads a second. It is handed out in tenths, so a second's worth never leaves at once.
 */
final class LoadRateLimiter {
  final double loadsPerSecond;
  private final @Nullable RateLimiter limiter;

  LoadRateLimiter(double loadsPerSecond) {
    this.loadsPerSecond = loadsPerSecond;
    int perPeriod = Math.max(1, (int) (loadsPerSecond / 10));
    limiter =
        loadsPerSecond >= SourceLimits.UNLIMITED
            ? null
            : RateLimiter.of(
                "loads",
                RateLimiterConfig.custom()
                    .limitForPeriod(perPeriod)
                    .limitRefreshPeriod(Duration.ofNanos((long) (1e9 * perPeriod / loadsPerSecond)))
                    .timeoutDuration(Duration.ZERO)
                    .build());
  }

  boolean admit() {
    return limiter == null || limiter.acquirePermission();
  }
}
