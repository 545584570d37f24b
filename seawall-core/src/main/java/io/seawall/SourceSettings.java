package io.seawall;

import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.SourceLimits;
import java.time.Duration;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one source can bear. All caches that name the source share these limits. */
public final class SourceSettings {
  static final String DEFAULT_NAME = "default";

  private int minConcurrentLoads = 1;
  private int concurrentLoads = SourceLimits.UNLIMITED;
  private SourceLimits.@Nullable Pool pool;
  private int loadsPerSecond = SourceLimits.UNLIMITED;
  private int fleetConcurrentLoads = SourceLimits.UNLIMITED;
  private int fleetLoadsPerSecond = SourceLimits.UNLIMITED;
  private long slowLoad = Duration.ofSeconds(10).toMillis();
  private Predicate<Throwable> infrastructure = FailureClassifier::isInfrastructure;

  SourceSettings() {}

  /** The default rule of {@link #infrastructureFailures}, for a rule that builds on it. */
  public static boolean isInfrastructureFailure(Throwable failure) {
    return FailureClassifier.isInfrastructure(failure);
  }

  /**
   * The most loads at once from this node. The limit adapts to the source below this, and starts
   * here. By default it starts at 16, and may grow to 1,000.
   */
  public SourceSettings maxConcurrentLoads(int loads) {
    concurrentLoads = Rules.positive("maxConcurrentLoads", loads);
    return this;
  }

  /**
   * The limit does not adapt below this. Set it to {@link #maxConcurrentLoads} for a fixed limit.
   * The default is 1.
   */
  public SourceSettings minConcurrentLoads(int loads) {
    minConcurrentLoads = Rules.positive("minConcurrentLoads", loads);
    return this;
  }

  /**
   * The connection pool that loads share with the application's writes. The limit starts at its
   * size, and passes that only while the loads are seen not to use the pool. {@link
   * #maxConcurrentLoads} replaces this.
   *
   * @param inUse how many of its connections are in use; asked every 10 ms while loads run, so it
   *     must not block
   */
  public SourceSettings connectionPool(int size, IntSupplier inUse) {
    pool =
        new SourceLimits.Pool(
            Rules.positive("connectionPool", size),
            Objects.requireNonNull(inUse, "connectionPool"));
    return this;
  }

  /** The most loads that this node starts in a second. By default there is no cap. */
  public SourceSettings maxLoadsPerSecond(int loads) {
    loadsPerSecond = Rules.positive("maxLoadsPerSecond", loads);
    return this;
  }

  /** The most loads at once from all nodes together. Each node keeps at least one. */
  public SourceSettings fleetMaxConcurrentLoads(int loads) {
    fleetConcurrentLoads = Rules.positive("fleetMaxConcurrentLoads", loads);
    return this;
  }

  /** The most loads that all nodes together start in a second. */
  public SourceSettings fleetMaxLoadsPerSecond(int loads) {
    fleetLoadsPerSecond = Rules.positive("fleetMaxLoadsPerSecond", loads);
    return this;
  }

  /**
   * A cache's circuit breaker opens when most of its loads take longer than this. The default is 10
   * seconds.
   */
  public SourceSettings slowLoad(Duration time) {
    slowLoad = Rules.positiveMillis("slowLoad", time);
    return this;
  }

  /**
   * Which exceptions mean that the source is failing. Only those count towards its breaker and
   * bring out a stale value or the fallback. By default they are timeouts, connection errors, signs
   * of overload and HTTP 502 to 504, from the JDK, JDBC and common clients, anywhere in the chain
   * of causes.
   */
  public SourceSettings infrastructureFailures(Predicate<Throwable> rule) {
    infrastructure = Objects.requireNonNull(rule, "infrastructureFailures");
    return this;
  }

  SourceLimits toLimits(String name) {
    Rules.require(
        minConcurrentLoads <= concurrentLoads,
        "minConcurrentLoads",
        "at most maxConcurrentLoads (" + concurrentLoads + ")",
        minConcurrentLoads);
    return new SourceLimits(
        name,
        minConcurrentLoads,
        concurrentLoads,
        loadsPerSecond,
        fleetConcurrentLoads,
        fleetLoadsPerSecond,
        slowLoad,
        infrastructure,
        concurrentLoads == SourceLimits.UNLIMITED ? pool : null);
  }
}
