package io.seawall.internal.monitor;

import io.seawall.FilterStats;
import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.cache.EntryInspector;
import io.seawall.internal.key.KeyNames;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.LargeValue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The monitor's view of one cache: its hot keys, large values and traffic. */
public final class CacheMonitor {
  final DefaultGuardedCache<?, ?> cache;
  private final String source;
  private final StatsRecorder recorder;
  private final EntryInspector<?, ?> inspector;
  private final KeyNames<?> names;
  private final NodeClock clock;
  private final TrafficRules rules;
  private StatsDelta total;
  private List<AlertCondition> trafficConditions = List.of();
  private volatile long recentReads;

  public CacheMonitor(
      DefaultGuardedCache<?, ?> cache,
      String source,
      StatsRecorder recorder,
      EntryInspector<?, ?> inspector,
      AlertPlan plan,
      NodeClock clock) {
    this.cache = cache;
    this.source = source;
    this.recorder = recorder;
    this.inspector = inspector;
    this.clock = clock;
    names = inspector.keys().names();
    rules = new TrafficRules(cache.name(), plan, names::textOf);
    total = total();
  }

  /**
   * Applies the rules on state, and returns what the rules on traffic find. Monitor thread only.
   */
  List<AlertCondition> evaluate(StateRules state) {
    if (clock.now() - 1000 * total.seconds() >= StatsDelta.MILLIS) {
      StatsDelta earlier = total;
      total = total();
      StatsDelta window = total.minus(earlier);
      recentReads = window.admittedReads() + window.rejections();
      HotKeys.Rate hottest = recorder.hotKeys.endWindow(window);
      trafficConditions = cache.isBypassed() ? List.of() : rules.evaluate(window, hottest);
    }
    FilterStats filter = cache.filterStats();
    if (filter != null) {
      state.evaluate(cache.name(), filter.state());
    }
    List<LargeValues.Size> largest = recorder.largeValues.ranking();
    if (!largest.isEmpty()) {
      state.evaluate(cache.name(), largest.get(0), names::textOf);
    }
    return trafficConditions;
  }

  long recentReads() {
    return recentReads;
  }

  CacheReport report(long bypassLeft, int maxHotKeys) {
    return new CacheReport(
        cache.name(),
        source,
        cache.stats(),
        cache.filterStats(),
        Duration.ofMillis(bypassLeft),
        recorder.hotKeys.ranking().stream()
            .limit(maxHotKeys)
            .map(rate -> new HotKey(names.textOf(rate.key()), rate.perSecond()))
            .toList(),
        recorder.largeValues.ranking().stream()
            .map(size -> new LargeValue(names.textOf(size.key()), size.bytes()))
            .toList());
  }

  /** See {@link Report#keys}. */
  Map<String, byte[]> hotKeyForms(int maxHotKeys) {
    Map<String, byte[]> forms = new HashMap<>();
    for (HotKeys.Rate rate : recorder.hotKeys.ranking().stream().limit(maxHotKeys).toList()) {
      byte[] form = names.formOf(rate.key());
      if (form != null) {
        forms.put(names.textOf(rate.key()), form);
      }
    }
    return forms;
  }

  void invalidate(String text) {
    inspector.invalidate(names.read(text));
  }

  /** The text may fit keys of several types. The first that has an entry is reported. */
  KeyReport look(String text) {
    List<KeyReport> reports = names.read(text).stream().map(inspector::look).toList();
    return reports.stream()
        .filter(report -> report.held() != null)
        .findFirst()
        .orElse(reports.get(0));
  }

  private StatsDelta total() {
    FilterStats filter = cache.filterStats();
    return StatsDelta.upTo(clock.now(), cache.stats(), filter == null ? 0 : filter.rejections());
  }
}
