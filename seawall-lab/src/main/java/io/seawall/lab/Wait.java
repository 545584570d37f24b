package io.seawall.lab;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits, for a bounded time, for something that another process or thread does. */
final class Wait {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private Wait() {}

  static void until(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > LIMIT.toNanos()) {
        throw new LabException("waited " + LIMIT.toSeconds() + " s in vain until " + what);
      }
      try {
        Thread.sleep(5);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new LabException("interrupted while waiting until " + what);
      }
    }
  }
}
