package io.seawall.spring.config;

import io.seawall.SourceSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The load limits of one source.
 *
 * @param minConcurrentLoads The limit does not adapt below this. The default is 1.
 * @param maxConcurrentLoads Most loads at once from this node. By default the limit adapts, and for
 *     the source "default" it stays within the connection pool while loads use that.
 * @param maxLoadsPerSecond Most loads that this node starts in a second.
 * @param fleetMaxConcurrentLoads Most loads at once from all nodes together.
 * @param fleetMaxLoadsPerSecond Most loads that all nodes together start in a second.
 * @param slowLoad The breaker opens when most loads take longer. The default is 10 seconds.
 */
public record SourceProperties(
    @Nullable Integer minConcurrentLoads,
    @Nullable Integer maxConcurrentLoads,
    @Nullable Integer maxLoadsPerSecond,
    @Nullable Integer fleetMaxConcurrentLoads,
    @Nullable Integer fleetMaxLoadsPerSecond,
    @Nullable Duration slowLoad) {

  void apply(Section section, SourceSettings source) {
    section.set("min-concurrent-loads", minConcurrentLoads, source::minConcurrentLoads);
    section.set("max-concurrent-loads", maxConcurrentLoads, source::maxConcurrentLoads);
    section.set("max-loads-per-second", maxLoadsPerSecond, source::maxLoadsPerSecond);
    section.set(
        "fleet-max-concurrent-loads", fleetMaxConcurrentLoads, source::fleetMaxConcurrentLoads);
    section.set(
        "fleet-max-loads-per-second", fleetMaxLoadsPerSecond, source::fleetMaxLoadsPerSecond);
    section.set("slow-load", slowLoad, source::slowLoad);
  }
}
