package io.seawall.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.FilterStats;
import io.seawall.Origin;
import io.seawall.internal.codec.KeyNames;
import io.seawall.internal.local.LocalCopy;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Entry;
import io.seawall.internal.monitor.AlertPlan;
import io.seawall.internal.monitor.HotKeys.Rate;
import io.seawall.internal.monitor.LargeValues;
import io.seawall.internal.monitor.StateRules;
import io.seawall.internal.monitor.Symptom;
import io.seawall.internal.monitor.TrafficRules;
import io.seawall.internal.monitor.Window;
import io.seawall.internal.remote.Found;
import io.seawall.internal.remote.RedisTier;
import io.seawall.internal.remote.Slot;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.LargeValue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The monitor's view of one cache: its hot and big keys, its traffic, and a look at one entry. */
final class CacheWatch<K, V> {
  final Cache<K, V> cache;
  final Layers<K, V> layers;
  private final KeyNames<K> names;
  private final TrafficRules rules;
  private Window total;
  private List<Symptom> trafficSymptoms = List.of();
  private volatile long recentReads;

  CacheWatch(Cache<K, V> cache, Layers<K, V> layers, AlertPlan plan) {
    this.cache = cache;
    this.layers = layers;
    names = layers.keys.names();
    rules = new TrafficRules(cache.name(), plan, names::textOf);
    total = total();
  }

  /** Adds what is wrong with the cache. Monitor thread only. */
  void judge(StateRules state, List<Symptom> symptoms) {
    if (layers.clock.now() - 1000 * total.seconds() >= Window.MILLIS) {
      Window earlier = total;
      total = total();
      Window window = total.minus(earlier);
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
    List<Request<K, V>> requests =
        names.read(text).stream().map(layers::requestByIdentity).toList();
    CallerThread.await(thread -> cache.writes.invalidate(requests, thread));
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
    LocalCopy<V> copy = layers.local.findByFingerprint(key.fingerprint());
    if (copy != null && copy.isTrusted(layers.clock.now())) {
      return new KeyReport(name, filtered, false, held(copy, Origin.LOCAL));
    }
    RedisTier remote = layers.remoteFor(key);
    Found found = remote == null ? Found.UNREACHED : remote.fetch(List.of(key)).join().get(0);
    Slot slot = found.slot();
    Entry<V> entry = slot == null ? null : layers.packer.unpack(slot, slot.lifetime(), true);
    return new KeyReport(
        name, filtered, found.leased(), entry == null ? null : held(entry, Origin.REDIS));
  }

  private KeyReport.Held held(Entry<V> entry, Origin origin) {
    long now = layers.clock.now();
    return new KeyReport.Held(
        origin,
        entry.handOut(),
        entry.size(),
        Duration.ofMillis(now - entry.lifetime().storedAt()),
        Duration.ofMillis(entry.lifetime().expiresAt() - now));
  }

  private Window total() {
    FilterStats filter = cache.filterStats();
    return Window.upTo(layers.clock.now(), cache.stats(), filter == null ? 0 : filter.rejections());
  }
}
