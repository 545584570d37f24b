package io.seawall.internal.source;

import io.seawall.internal.time.NodeClock;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Opens when half of a cache's last loads failed, or most were slow. A key counts once, however
 * often it fails, so one bad key cannot open it. Its caller serialises the calls.
 */
final class CircuitBreaker {
  private static final int WINDOW = 20;
  private static final int MIN_LOADS = 10;

  /** What one load showed. */
  enum Sample {
    SUCCESS,
    SLOW,
    FAILURE
  }

  private final Sample[] samples = new Sample[WINDOW];
  private final long[] keys = new long[WINDOW];
  private int size;
  private int next;
  private boolean open;
  private long openedAtNanos;

  boolean isOpen() {
    return open;
  }

  /** Only a load that began after the breaker opened can close it. */
  void record(Sample sample, long key, long startNanos, NodeClock clock) {
    if (open) {
      open = sample != Sample.SUCCESS || startNanos < openedAtNanos;
    } else if (sample == Sample.SUCCESS || !hasCounted(key)) {
      samples[next] = sample;
      keys[next] = key;
      next = (next + 1) % WINDOW;
      size = Math.min(size + 1, WINDOW);
      if (sample != Sample.SUCCESS && isUnhealthy()) {
        open = true;
        openedAtNanos = clock.nanos();
        size = 0;
        next = 0;
      }
    }
  }

  boolean hasCounted(long key) {
    return IntStream.range(0, size).anyMatch(i -> samples[i] != Sample.SUCCESS && keys[i] == key);
  }

  private boolean isUnhealthy() {
    long failed =
        Arrays.stream(samples, 0, size).filter(sample -> sample == Sample.FAILURE).count();
    long succeeded =
        Arrays.stream(samples, 0, size).filter(sample -> sample == Sample.SUCCESS).count();
    return size >= MIN_LOADS && (2 * failed >= size || 5 * succeeded <= size);
  }
}
