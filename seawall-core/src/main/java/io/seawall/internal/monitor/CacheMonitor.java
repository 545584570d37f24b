package io.seawall.internal.monitor;

import io.seawall.FilterStats;
import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.cache.EntryInspector;
import io.seawall.internal.key.KeyNames;
import io.seawall.internal.load.UnannouncedWrites;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.CacheActivity;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.LargeValue;
import io.seawall.monitor.StoredEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The monitor's view of one cache: its hot keys, large values and traffic. */
public final class CacheMonitor {
  private static final long REBUILD_MILLIS = 5 * 60_000;

  final DefaultGuardedCache<?, ?> cache;
  private final String source;
  private final StatsRecorder recorder;
  private final EntryInspector<?, ?> inspector;
  private final KeyNames<?> names;
  private final NodeClock clock;
  private final UnannouncedWrites<?> unannounced;
  private final LongSupplier longestLoad;
  private final HeardWrites heard;
  private final TrafficRules rules;
  private final WriteRules writeRules;

  List<StoredEntry> stored(String text) {
    return names.read(text).stream().flatMap(key -> inspector.stored(key).stream()).toList();
  }

  private StatsDelta total;
  private List<AlertCondition> trafficConditions = List.of();
  private boolean bypassedInWindow;
  private boolean wasSuspended;
  private long clearsWhenReady;
  private volatile long recentReads;
  private volatile List<HotKeys.Rate> mostMissed = List.of();

  public CacheMonitor(
      DefaultGuardedCache<?, ?> cache,
      String source,
      StatsRecorder recorder,
      EntryInspector<?, ?> inspector,
      UnannouncedWrites<?> unannounced,
      LongSupplier longestLoad,
      AlertPlan plan,
      NodeClock clock) {
    this.cache = cache;
    this.source = source;
    this.recorder = recorder;
    this.inspector = inspector;
    this.unannounced = unannounced;
    this.longestLoad = longestLoad;
    this.clock = clock;
    heard = new HeardWrites(inspector.coherence(), clock);
    writeRules = new WriteRules(cache.name(), plan);
    names = inspector.keys().names();
    rules = new TrafficRules(cache.name(), plan, names::textOf);
    total = total();
  }

  /** Applies the rules on state, and returns what the others find. Monitor thread only. */
  List<AlertCondition> evaluate(StateRules state) {
    long now = clock.now();
    bypassedInWindow |= cache.isBypassed();
    if (now - 1000 * total.seconds() >= StatsDelta.MILLIS) {
      endWindow();
    }
    long clears = heard.clears.sum();
    FilterStats filter = cache.filterStats();
    if (filter != null && !awaitsRebuildAfterClear(filter.state(), clears, now)) {
      state.evaluate(cache.name(), filter.state());
    }
    List<LargeValues.Size> largest = recorder.largeValues.ranking();
    if (!largest.isEmpty()) {
      state.evaluate(cache.name(), largest.get(0), names::textOf);
    }
    unannounced.confirm();
    long announced = cache.stats().writes() + heard.ofOthers.sum();
    List<AlertCondition> found = new ArrayList<>(trafficConditions);
    found.addAll(writeRules.evaluate(unannounced, announced, now));
    return found;
  }

  private void endWindow() {
    StatsDelta earlier = total;
    total = total();
    StatsDelta window = total.minus(earlier);
    recentReads = window.admittedReads() + window.rejections();
    HotKeys.Rate hottest = recorder.hotKeys.endWindow(window);
    Map<Object, Double> misses = recorder.missedKeys.drain();
    misses.replaceAll((key, share) -> share * window.misses());
    mostMissed = HotKeys.top(misses, 1, window.seconds());
    trafficConditions = bypassedInWindow ? List.of() : rules.evaluate(window, hottest);
    bypassedInWindow = cache.isBypassed();
  }

  /** A clear suspends the filter on purpose. That is trouble only if no rebuild follows. */
  private boolean awaitsRebuildAfterClear(FilterStats.State filter, long clears, long now) {
    boolean suspended = filter == FilterStats.State.SUSPENDED;
    // The news of a clear comes a moment after the suspension, so that gets one round.
    boolean justSuspended = suspended && !wasSuspended;
    wasSuspended = suspended;
    if (filter == FilterStats.State.READY) {
      clearsWhenReady = clears;
    }
    return justSuspended
        || (suspended && clears > clearsWhenReady && heard.clearedAt >= now - REBUILD_MILLIS);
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
        recorder.hotKeys.ranking().stream().limit(maxHotKeys).map(this::named).toList(),
        recorder.largeValues.ranking().stream()
            .map(size -> new LargeValue(names.textOf(size.key()), size.bytes()))
            .toList(),
        activity());
  }

  private CacheActivity activity() {
    long changed = unannounced.changed();
    long clears = heard.clears.sum();
    return new CacheActivity(
        recorder.endedLoads.sum(),
        Duration.ofMillis(longestLoad.getAsLong()),
        changed + unannounced.unchanged(),
        changed,
        clears,
        clears == 0 ? null : Duration.ofMillis(clock.now() - heard.clearedAt),
        rules.isWarmingUp(),
        recorder.hotKeys.latest().stream().map(this::named).toList(),
        mostMissed.stream().map(this::named).findAny().orElse(null));
  }

  private HotKey named(HotKeys.Rate rate) {
    return new HotKey(names.textOf(rate.key()), rate.perSecond());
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
