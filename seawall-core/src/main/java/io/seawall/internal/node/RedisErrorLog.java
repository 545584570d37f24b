package io.seawall.internal.node;

import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.time.NodeClock;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** No caller gets to see an error from Redis, so the operator must. Any thread may call this. */
final class RedisErrorLog {
  private static final Logger LOG = LoggerFactory.getLogger(RedisErrorLog.class);
  private static final long QUIET_MILLIS = 60_000;
  private static final int MAX_KINDS = 100;

  private final NodeClock clock;
  private final Map<String, Long> loggedAt = new HashMap<>();
  private volatile @Nullable RedisFailure last;

  RedisErrorLog(NodeClock clock) {
    this.clock = clock;
  }

  @Nullable String last() {
    RedisFailure failure = last;
    return failure == null ? null : failure.describe();
  }

  /** For a failed connection, which the log shows as a change of state. */
  void remember(RedisFailure failure) {
    last = failure;
  }

  /** Logs each kind of error once a minute. */
  void warn(RedisFailure failure) {
    last = failure;
    if (isDue(failure.kind())) {
      LOG.warn("Redis: {}. Errors like it are logged once a minute.", failure.describe());
    }
  }

  private synchronized boolean isDue(String kind) {
    long now = clock.now();
    loggedAt.values().removeIf(at -> now - at >= QUIET_MILLIS);
    return loggedAt.size() < MAX_KINDS && loggedAt.putIfAbsent(kind, now) == null;
  }
}
