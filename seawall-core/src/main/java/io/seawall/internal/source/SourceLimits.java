package io.seawall.internal.source;

import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a source can bear. A limit that was not set is {@link #UNLIMITED}.
 *
 * @param infrastructure tells a failing source from an exception that is the application's own
 */
public record SourceLimits(
    String name,
    int minConcurrentLoads,
    int concurrentLoads,
    int loadsPerSecond,
    int fleetConcurrentLoads,
    int fleetLoadsPerSecond,
    long slowLoadMillis,
    Predicate<Throwable> infrastructure,
    @Nullable Pool pool) {

  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** The connection pool that loads may use, and that the application's writes need too. */
  public record Pool(int size, IntSupplier inUse) {}

  /** A rule of the user's that throws has not recognised the failure. */
  public boolean isInfrastructure(Throwable failure) {
    try {
      return infrastructure.test(failure);
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** This node's share. At least one, since a node that may never load could never answer. */
  int concurrentLoadsAmong(int nodes) {
    int share =
        fleetConcurrentLoads == UNLIMITED ? UNLIMITED : Math.max(1, fleetConcurrentLoads / nodes);
    return Math.min(concurrentLoads, share);
  }

  double loadsPerSecondAmong(int nodes) {
    double share =
        fleetLoadsPerSecond == UNLIMITED ? UNLIMITED : (double) fleetLoadsPerSecond / nodes;
    return Math.min(loadsPerSecond, share);
  }
}
