package io.seawall.benchmarks.jmh;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The bytes that survive a full collection, which is what a heap must have room for. */
final class Heap {
  private static final int SAMPLE_MILLIS = 100;

  private Heap() {}

  /** Reads what the collection left, because other threads allocate again as soon as it ends. */
  static long live() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }

  static long peakUntil(CompletableFuture<Void> work) {
    long peak = 0;
    do {
      work.copy().completeOnTimeout(null, SAMPLE_MILLIS, TimeUnit.MILLISECONDS).join();
      peak = Math.max(peak, live());
    } while (!work.isDone());
    return Math.max(peak, live());
  }
}
