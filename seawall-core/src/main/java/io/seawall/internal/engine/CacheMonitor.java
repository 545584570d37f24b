package io.seawall.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.FilterStats;
import io.seawall.Origin;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.key.KeyNames;
import io.seawall.internal.local.LocalEntry;
import io.seawall.internal.monitor.AlertCondition;
import io.seawall.internal.monitor.AlertPlan;
import io.seawall.internal.monitor.HotKeys.Rate;
import io.seawall.internal.monitor.LargeValues;
import io.seawall.internal.monitor.StateRules;
import io.seawall.internal.monitor.StatsDelta;
import io.seawall.internal.monitor.TrafficRules;
import io.seawall.internal.store.redis.ReadResult;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.store.redis.StoredValue;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.LargeValue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The monitor's view of one cache: its hot and big keys, its traffic, and a look at one entry. */
final class CacheMonitor<K, V> {
  final DefaultGuardedCache<K, V> cache;
  final CacheComponents<K, V> layers;
  private final KeyNames<K> names;
  private final TrafficRules rules;
  private StatsDelta total;
  private List<AlertCondition> trafficSymptoms = List.of();
  private volatile long recentReads;

  CacheMonitor(DefaultGuardedCache<K, V> cache, CacheComponents<K, V> layers, AlertPlan plan) {
    this.cache = cache;
    this.layers = layers;
    names = layers.keys.names();
    rules = new TrafficRules(cache.name(), plan, names::textOf);
    total = total();
  }

  /** Adds what is wrong with the cache. Monitor thread only. */
  void judge(StateRules state, List<AlertCondition> symptoms) {
    if (layers.clock.now() - 1000 * total.seconds() >= StatsDelta.MILLIS) {
      StatsDelta earlier = total;
      total = total();
      StatsDelta window = total.minus(earlier);
      recentReads = window.admittedReads() + window.rejections();
      Rate hottest = layers.hotKeys.endWindow(window);
      trafficSymptoms = layers.isBypassed() ? List.of() : rules.judge(window, hottest);
    }
    symptoms.addAll(trafficSymptoms);
    if (layers.filter != null) {
      state.judge(cache.name(), layers.filter.stats().state());
    }
    List<LargeValues.Size> largest = layers.largeValues.ranking();
    if (!largest.isEmpty()) {
      state.judge(cache.name(), largest.get(0), names::textOf);
    }
  }

  long recentReads() {
    return recentReads;
  }

  CacheReport report(long bypassLeft, int mostHotKeys) {
    return new CacheReport(
        cache.name(),
        layers.settings.source(),
        cache.stats(),
        cache.filterStats(),
        Duration.ofMillis(bypassLeft),
        layers.hotKeys.ranking().stream()
            .limit(mostHotKeys)
            .map(rate -> new HotKey(names.textOf(rate.key()), rate.perSecond()))
            .toList(),
        layers.largeValues.ranking().stream()
            .map(size -> new LargeValue(names.textOf(size.key()), size.bytes()))
            .toList());
  }

  /** See {@link Report#keys}. */
  Map<String, byte[]> hotKeyForms(int mostHotKeys) {
    Map<String, byte[]> forms = new HashMap<>();
    for (Rate rate : layers.hotKeys.ranking().stream().limit(mostHotKeys).toList()) {
      byte[] form = names.formOf(rate.key());
      if (form != null) {
        forms.put(names.textOf(rate.key()), form);
      }
    }
    return forms;
  }

  void invalidate(String text) {
    List<KeyRead<K, V>> requests =
        names.read(text).stream().map(layers::requestByIdentity).toList();
    BlockingDriver.await(thread -> cache.writes.invalidate(requests, thread));
  }

  KeyReport look(String text) {
    List<KeyReport> reports =
        names.read(text).stream().map(layers.keys::nameOf).map(this::look).toList();
    return reports.stream()
        .filter(report -> report.held() != null)
        .findFirst()
        .orElse(reports.get(0));
  }

  private KeyReport look(CacheKey key) {
    String name = new String(key.bytes(), UTF_8);
    boolean filtered = layers.filter != null && layers.filter.rulesOut(key.fingerprint());
    LocalEntry<V> copy = layers.local.findByFingerprint(key.fingerprint());
    if (copy != null && copy.isTrusted(layers.clock.now())) {
      return new KeyReport(name, filtered, false, held(copy, Origin.LOCAL));
    }
    RedisStore remote = layers.remoteFor(key);
    ReadResult found =
        remote == null ? ReadResult.UNREACHED : remote.fetch(List.of(key)).join().get(0);
    StoredValue slot = found.slot();
    Entry<V> entry = slot == null ? null : layers.packer.unpack(slot, slot.lifetime(), true);
    return new KeyReport(
        name, filtered, found.leased(), entry == null ? null : held(entry, Origin.REDIS));
  }

  private KeyReport.Held held(Entry<V> entry, Origin origin) {
    long now = layers.clock.now();
    return new KeyReport.Held(
        origin,
        entry.valueForCaller(),
        entry.size(),
        Duration.ofMillis(now - entry.lifetime().storedAt()),
        Duration.ofMillis(entry.lifetime().expiresAt() - now));
  }

  private StatsDelta total() {
    FilterStats filter = cache.filterStats();
    return StatsDelta.upTo(
        layers.clock.now(), cache.stats(), filter == null ? 0 : filter.rejections());
  }
}
