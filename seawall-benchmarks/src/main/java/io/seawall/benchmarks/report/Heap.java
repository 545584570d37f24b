package io.seawall.benchmarks.report;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The bytes that this JVM keeps, and those that it allocates. */
public final class Heap {
  private static final int SAMPLE_MILLIS = 100;

  private Heap() {}

  /** Reads what the collection left, because other threads allocate again as soon as it ends. */
  public static long live() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }

  /** By all threads that are alive. */
  public static long allocated() {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
  }

  public static long peakUntil(CompletableFuture<Void> work) {
    long peak = 0;
    do {
      work.copy().completeOnTimeout(null, SAMPLE_MILLIS, TimeUnit.MILLISECONDS).join();
      peak = Math.max(peak, live());
    } while (!work.isDone());
    return Math.max(peak, live());
  }
}
