package io.seawall.benchmarks.scale;

import java.util.LinkedHashMap;
import java.util.Map;

/** What one run at one size costs for each unit of its work. */
final class Costs {
  /** A larger heap misses the processor's caches more often. Quadratic work would show as 10. */
  private static final double TIME_GROWTH = 2;

  /** Hash tables double, so their share of an entry swings with its size. */
  private static final double MEMORY_GROWTH = 1.25;

  /** A kind of cost, and how many times as high it may be at ten times the size. */
  record Kind(String name, boolean isTime) {
    double mostGrowth() {
      return isTime ? TIME_GROWTH : MEMORY_GROWTH;
    }
  }

  final int size;
  final Map<Kind, Double> figures = new LinkedHashMap<>();

  Costs(int size) {
    this.size = size;
  }

  void time(String what, Runnable work) {
    long start = System.nanoTime();
    work.run();
    double micros = (System.nanoTime() - start) / 1e3;
    figures.put(new Kind(what + ", microseconds", true), micros / size);
  }

  void memory(String what, long bytes) {
    figures.put(new Kind(what + ", bytes", false), (double) bytes / size);
  }
}
