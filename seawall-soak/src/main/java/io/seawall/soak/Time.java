package io.seawall.soak;

import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** Times are values of {@link System#nanoTime}, which all processes of a machine share. */
final class Time {
  static final long MILLI = 1_000_000;
  static final long SECOND = 1_000 * MILLI;

  /** Later than any time, and still safe to add to. */
  static final long NEVER = Long.MAX_VALUE / 2;

  private Time() {}

  static long now() {
    return System.nanoTime();
  }

  static void sleep(long nanos) {
    long end = now() + nanos;
    for (long left = nanos; left > 0; left = end - now()) {
      LockSupport.parkNanos(left);
    }
  }

  static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.4f", (double) nanos / SECOND);
  }
}
