package io.seawall.internal.source;

import java.util.function.Predicate;

/**
 * What a source can bear. A limit that was not set is {@link #UNLIMITED}.
 *
 * @param infrastructure tells a failing source from an exception that is the application's own
 */
public record SourceLimits(
    String name,
    int concurrentLoads,
    int loadsPerSecond,
    int fleetConcurrentLoads,
    int fleetLoadsPerSecond,
    long slowLoadMillis,
    Predicate<Throwable> infrastructure) {
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** This node's share. At least one, since a node that may never load could never answer. */
  int concurrentLoadsAmong(int nodes) {
    return Math.min(concurrentLoads, Math.max(1, share(fleetConcurrentLoads, nodes)));
  }

  double loadsPerSecondAmong(int nodes) {
    double share =
        fleetLoadsPerSecond == UNLIMITED ? UNLIMITED : (double) fleetLoadsPerSecond / nodes;
    return Math.min(loadsPerSecond, share);
  }

  private static int share(int budget, int nodes) {
    return budget == UNLIMITED ? UNLIMITED : budget / nodes;
  }
}
