package io.seawall.shop.storms;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which storms blow now. Each ends by itself. */
final class Weather {
  static final Duration LENGTH = Duration.ofSeconds(30);

  private final Map<Storm, Instant> ends = new ConcurrentHashMap<>();

  void start(Storm storm) {
    ends.put(storm, Instant.now().plus(LENGTH));
  }

  boolean has(Storm storm) {
    return secondsLeft(storm) > 0;
  }

  long secondsLeft(Storm storm) {
    Duration left = Duration.between(Instant.now(), ends.getOrDefault(storm, Instant.EPOCH));
    return Math.max(0, left.plusMillis(999).toSeconds());
  }
}
