package io.seawall;

import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.SourceLimits;
import java.time.Duration;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one source can bear. All caches that name the source share these limits.
 *
 * <p>The cache with the fewest running loads gets the next permit. If one cache's slow loads fill
 * the limit, other caches and probes may pass it by up to 64 loads, but never a ceiling.
 *
 * <p>A load hangs after 2 seconds, or after twice its cache's slowest recent load if that is more,
 * or after 3.5 seconds if there has been none. If several hang and none succeeds, callers with a
 * stale value get it at once, and the others are rejected once the queue has not moved for 3.5
 * seconds.
 *
 * <p>A cache's circuit breaker opens when half of its last 20 loads failed, or four fifths were
 * {@linkplain #slowLoad slow}. A key counts once, and 10 loads are needed.
 */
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

  /**
   * The most loads that this node starts in a second. By default there is no cap.
   *
   * <p>They are handed out in tenths, so any one second sees at most a tenth more.
   */
  public SourceSettings maxLoadsPerSecond(int loads) {
    loadsPerSecond = Rules.positive("maxLoadsPerSecond", loads);
    return this;
  }

  /**
   * The most loads at once from all nodes together. Each node keeps at least one.
   *
   * <p>When a node joins, the others shrink their shares within half a second. When one leaves,
   * they grow theirs after about 6 seconds. While Redis is down, the last division holds.
   */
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
   *
   * <p>Those clients are R2DBC, HikariCP, Druid, MongoDB, gRPC, Netty, Feign and Spring's. HTTP 408
   * and 429 count too.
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
