package io.seawall.metrics;

import io.micrometer.core.instrument.Clock;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.Monitor;
import io.seawall.monitor.NodeReport;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A report covers every cache, so the meters of one scrape share it. */
final class RecentReport {
  private static final long LIFE_NANOS = Duration.ofSeconds(1).toNanos();

  private final Monitor monitor;
  private final Clock clock;
  private @Nullable NodeReport report;
  private long madeAt;

  RecentReport(Monitor monitor, Clock clock) {
    this.monitor = monitor;
    this.clock = clock;
  }

  synchronized NodeReport node() {
    if (report == null || clock.monotonicTime() - madeAt >= LIFE_NANOS) {
      report = monitor.node();
      madeAt = clock.monotonicTime();
    }
    return report;
  }

  /** Empty if the cache is younger than the report. */
  Optional<CacheReport> cache(String name) {
    return node().caches().stream().filter(cache -> cache.name().equals(name)).findFirst();
  }
}
