package io.seawall.spring.config;

import io.seawall.SourceSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The load limits of one source.
 *
 * @param maxConcurrentLoads Most loads at once from this node. For the source "default" this is the
 *     size of the connection pool, and else 16.
 * @param maxLoadsPerSecond Most loads that this node starts in a second.
 * @param fleetMaxConcurrentLoads Most loads at once from all nodes together.
 * @param fleetMaxLoadsPerSecond Most loads that all nodes together start in a second.
 * @param slowLoad The breaker opens when most loads take longer. The default is 10 seconds.
 */
public record SourceProperties(
    @Nullable Integer maxConcurrentLoads,
    @Nullable Integer maxLoadsPerSecond,
    @Nullable Integer fleetMaxConcurrentLoads,
    @Nullable Integer fleetMaxLoadsPerSecond,
    @Nullable Duration slowLoad) {

  void apply(Section section, SourceSettings source) {
    section.set("max-concurrent-loads", maxConcurrentLoads, source::maxConcurrentLoads);
    section.set("max-loads-per-second", maxLoadsPerSecond, source::maxLoadsPerSecond);
    section.set(
        "fleet-max-concurrent-loads", fleetMaxConcurrentLoads, source::fleetMaxConcurrentLoads);
    section.set(
        "fleet-max-loads-per-second", fleetMaxLoadsPerSecond, source::fleetMaxLoadsPerSecond);
    section.set("slow-load", slowLoad, source::slowLoad);
  }
}
