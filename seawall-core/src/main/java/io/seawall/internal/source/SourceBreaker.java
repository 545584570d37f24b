package io.seawall.internal.source;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens when half of the last loads failed, or most were slow. Then one probe a second goes out.
 */
final class SourceBreaker {
  private static final Logger LOG = LoggerFactory.getLogger(SourceBreaker.class);

  private final CircuitBreaker breaker;

  SourceBreaker(SourceLimits limits, NodeClock clock) {
    InstantSource time = () -> Instant.ofEpochMilli(clock.now());
    breaker =
        CircuitBreaker.of(
            limits.name(),
            CircuitBreakerConfig.custom()
                .slidingWindowSize(20)
                .minimumNumberOfCalls(10)
                .failureRateThreshold(50)
                .slowCallDurationThreshold(Duration.ofMillis(limits.slowLoadMillis()))
                .slowCallRateThreshold(80)
                .waitDurationInOpenState(Duration.ofSeconds(1))
                .permittedNumberOfCallsInHalfOpenState(1)
                .clock(time.withZone(ZoneOffset.UTC))
                .build());
  }

  boolean admit() {
    return breaker.tryAcquirePermission();
  }

  /** Ends a load that was admitted. */
  void record(Permit.LoadOutcome ending, long millis) {
    boolean wasClosed = isClosed();
    switch (ending) {
      case SUCCESS -> breaker.onSuccess(millis, TimeUnit.MILLISECONDS);
      case FAILURE -> breaker.onError(millis, TimeUnit.MILLISECONDS, new Exception());
      case IRRELEVANT -> breaker.releasePermission();
    }
    if (wasClosed && !isClosed()) {
      LOG.warn("Source '{}' is failing or slow, and now sees only probes", breaker.getName());
    } else if (!wasClosed && isClosed()) {
      LOG.info("Source '{}' answers again", breaker.getName());
    }
  }

  boolean isClosed() {
    return breaker.getState() == CircuitBreaker.State.CLOSED;
  }
}
