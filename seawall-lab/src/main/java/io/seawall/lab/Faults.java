package io.seawall.lab;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all the connections of one proxy share. */
final class Faults {
  final Gate requests = new Gate();
  final Gate replies = new Gate();
  final Set<String> commandsSeen = ConcurrentHashMap.newKeySet();
  volatile Duration delay = Duration.ZERO;

  /** Zero stands for no limit. */
  volatile long bytesPerSecond;

  private @Nullable String dropTrigger;

  synchronized void dropReplyTo(@Nullable String requestText) {
    dropTrigger = requestText;
  }

  /** Whether to drop the reply to this request. True at most once for each order to drop. */
  synchronized boolean takeDrop(String request) {
    boolean drop = dropTrigger != null && request.contains(dropTrigger);
    if (drop) {
      dropTrigger = null;
    }
    return drop;
  }
}
