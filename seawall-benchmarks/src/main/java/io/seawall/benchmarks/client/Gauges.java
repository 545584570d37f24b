package io.seawall.benchmarks.client;

import java.lang.management.ManagementFactory;

/** What the JVM that holds a cache has done so far. */
public record Gauges(long queries, long compilerMillis) {
  public static Gauges ofThisJvm(long queries) {
    return new Gauges(queries, ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
  }
}
