package io.seawall;

import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.SourceLimits;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Predicate;

/** What one source can bear. All caches that name the source share these limits. */
public final class SourceSettings {
  static final String DEFAULT_NAME = "default";

  private int concurrentLoads = 16;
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

  /** The most loads at once from this node. The default is 16. */
  public SourceSettings maxConcurrentLoads(int loads) {
    concurrentLoads = Rules.positive("maxConcurrentLoads", loads);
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

  /** The breaker opens when most loads take longer than this. The default is 10 seconds. */
  public SourceSettings slowLoad(Duration time) {
    slowLoad = Rules.positiveMillis("slowLoad", time);
    return this;
  }

  /**
   * Which exceptions mean that the source is failing. Only those count towards its breaker and
   * bring out a stale value or the fallback. By default they are timeouts, I/O errors, and SQL
   * errors that are transient or concern the connection, anywhere in the chain of causes.
   */
  public SourceSettings infrastructureFailures(Predicate<Throwable> rule) {
    infrastructure = Objects.requireNonNull(rule, "infrastructureFailures");
    return this;
  }

  SourceLimits toLimits(String name) {
    return new SourceLimits(
        name,
        concurrentLoads,
        loadsPerSecond,
        fleetConcurrentLoads,
        fleetLoadsPerSecond,
        slowLoad,
        infrastructure);
  }
}
