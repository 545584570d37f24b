package io.seawall.metrics;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Tag;
import io.seawall.CacheStats;
import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.monitor.CacheActivity;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.LargeValue;
import java.time.Duration;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The meters of one cache, in the order of its layers. */
record CacheMeters(GuardedCache<?, ?> cache, RecentReport recent, Meters meters) {
  void register(Iterable<Tag> standardTags) {
    registerStandard(meters.with(standardTags));
    registerReads();
    registerLoads();
    registerRankings();
    if (cache.filterStats() != null) {
      registerFilter();
    }
  }

  /** The names and types of Micrometer's own cache binders, for dashboards that know them. */
  private void registerStandard(Meters standard) {
    standard.with("result", "hit").counter("cache.gets", () -> hits(stats()));
    standard.with("result", "miss").counter("cache.gets", () -> stats().misses());
    standard.counter("cache.puts", () -> stats().loadedKeys());
    standard.counter("cache.evictions", () -> stats().evictions());
    standard.gauge("cache.size", () -> stats().localEntries());
  }

  private void registerReads() {
    meters.with("tier", "local").counter("seawall.hits", () -> stats().localHits());
    meters.with("layer", "valid_keys").counter("seawall.rejections", () -> stats().invalidKeys());
    meters.with("tier", "redis").counter("seawall.hits", () -> stats().redisHits());
    meters.counter("seawall.misses", () -> stats().misses());
    meters.with("kind", "flight").counter("seawall.waits", () -> stats().waits());
    meters.with("kind", "lease").counter("seawall.waits", () -> stats().leaseWaits());
    meters.with("kind", "stale").counter("seawall.stand.ins", () -> stats().staleAnswers());
    meters.with("kind", "fallback").counter("seawall.stand.ins", () -> stats().fallbackAnswers());
    meters.gauge("seawall.absent.markers", () -> stats().absentMarkers());
    meters.counter("seawall.unreadable.entries", () -> stats().unreadableEntries());
    meters.counter("seawall.writes", () -> stats().writes());
    meters.counter("seawall.clears", () -> activity(CacheActivity::clears));
    meters.counter("seawall.reloads", () -> activity(CacheActivity::reloads));
    meters.counter(
        "seawall.unannounced.changes", () -> activity(CacheActivity::unannouncedChanges));
  }

  private void registerLoads() {
    meters.gauge("seawall.flights", () -> stats().flights());
    meters.timer(
        "seawall.loads",
        () -> activity(CacheActivity::endedLoads),
        () -> report().mapToLong(it -> it.stats().loadNanos()).sum());
    meters.time(
        "seawall.longest.load",
        () -> Duration.ofMillis(activity(it -> it.longestLoad().toMillis())));
    meters.counter("seawall.refreshes", () -> stats().refreshes());
    meters.counter("seawall.absent.keys", () -> stats().absentKeys());
    meters.counter("seawall.failed.loads", () -> stats().loadFailures());
    meters.counter("seawall.overdue.loads", () -> stats().loadTimeouts());
    meters.counter("seawall.shed.loads", () -> stats().loadsRejected());
    meters.counter("seawall.unstorable.values", () -> stats().unstorableValues());
  }

  private void registerRankings() {
    meters.gauge(
        "seawall.hottest.key.rate",
        () ->
            report()
                .flatMap(it -> it.hotKeys().stream())
                .mapToDouble(HotKey::readsPerSecond)
                .max()
                .orElse(0));
    meters.bytes(
        "seawall.largest.value",
        () ->
            report()
                .flatMap(it -> it.largeValues().stream())
                .mapToInt(LargeValue::bytes)
                .max()
                .orElse(0));
    meters.flag("seawall.bypassed", () -> report().anyMatch(it -> !it.bypass().isZero()));
  }

  private void registerFilter() {
    String rate = "seawall.filter.false.positive.rate";
    meters.with("layer", "filter").counter("seawall.rejections", () -> filter().rejections());
    meters.states("seawall.filter.state", FilterStats.State.values(), () -> filter().state());
    meters.gauge("seawall.filter.keys", () -> filter().keys());
    meters.bytes("seawall.filter.size", () -> filter().bits() / Byte.SIZE);
    meters.with("kind", "expected").gauge(rate, () -> filter().expectedRate());
    meters.with("kind", "measured").gauge(rate, () -> filter().measuredRate());
    meters.time("seawall.filter.age", () -> filter().age());
    meters.counter("seawall.filter.scans", () -> filter().scans());
  }

  private CacheStats stats() {
    return cache.stats();
  }

  /** From the report, because measuring a large filter is too slow to do for each meter. */
  private FilterStats filter() {
    return requireNonNull(
        recent.cache(cache.name()).map(CacheReport::filter).orElseGet(cache::filterStats));
  }

  private Stream<CacheReport> report() {
    return recent.cache(cache.name()).stream();
  }

  private long activity(ToLongFunction<CacheActivity> figure) {
    return report().mapToLong(it -> figure.applyAsLong(requireNonNull(it.activity()))).sum();
  }

  private static long hits(CacheStats stats) {
    return stats.localHits() + stats.redisHits();
  }
}
