package io.seawall.internal.engine;

import static java.util.Objects.requireNonNull;

import io.seawall.Callers;
import io.seawall.GuardedCache;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.monitor.AlertDispatcher;
import io.seawall.internal.monitor.Alerts;
import io.seawall.internal.monitor.ExpiringSet;
import io.seawall.internal.monitor.MonitorKeys;
import io.seawall.internal.monitor.OperatorOverrides;
import io.seawall.internal.monitor.Registry;
import io.seawall.internal.monitor.Report;
import io.seawall.internal.monitor.Reports;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.FleetReport;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.Monitor;
import io.seawall.monitor.NodeReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The node's {@link Monitor}: it knows every cache, and answers an operator's questions. */
final class DefaultMonitor implements Monitor {
  /** A report for the other nodes holds this many caches, and all the hot keys of the first few. */
  private static final int CACHES_SHARED = 200;

  private static final int CACHES_SHARED_WHOLE = 20;
  private static final int FEW_HOT_KEYS = 10;

  final OperatorOverrides orders;
  final Alerts alerts;
  final MonitorKeys keys;
  final @Nullable Reports reports;
  final @Nullable Registry registry;
  final Node.Settings settings;

  private final Node node;
  private final String id = Long.toHexString(Tokens.next());
  private final Map<String, CacheMonitor<?, ?>> watches = new ConcurrentSkipListMap<>();
  private final List<Consumer<GuardedCache<?, ?>>> listeners = new ArrayList<>();

  DefaultMonitor(Node node, Node.Settings settings) {
    this.node = node;
    this.settings = settings;
    keys = new MonitorKeys(node.keySpace);
    orders = new OperatorOverrides(join(keys.orders()), node.clock);
    AlertDispatcher announcer =
        new AlertDispatcher(
            settings.alerts(), settings.namespace(), settings.name(), Threads.named("alert"));
    alerts = new Alerts(join(keys.alerts(settings.alerts().audience())), announcer, node.clock);
    reports =
        node.link == null ? null : new Reports(node.link.shared.redis(), keys, node.clock, id);
    registry =
        node.link == null
            ? null
            : new Registry(node.link.shared.redis(), node.clock, id, settings.namespace());
  }

  <K, V> void add(DefaultGuardedCache<K, V> cache, CacheComponents<K, V> layers) {
    CacheMonitor<K, V> watch = new CacheMonitor<>(cache, layers, settings.alerts());
    List<Consumer<GuardedCache<?, ?>>> told;
    synchronized (this) {
      watches.put(cache.name(), watch);
      told = List.copyOf(listeners);
    }
    obey(watch);
    told.forEach(listener -> listener.accept(cache));
  }

  Collection<CacheMonitor<?, ?>> watches() {
    return watches.values();
  }

  /** Held so that an order that has just been given is not overwritten by the state before it. */
  synchronized void obey(CacheMonitor<?, ?> watch) {
    watch.layers.setBypassed(orders.bypassLeft(watch.cache.name()) > 0);
  }

  @Override
  public NodeReport node() {
    return report(watches().stream().map(watch -> report(watch, Integer.MAX_VALUE)).toList());
  }

  @Override
  public FleetReport fleet() {
    orders.watch();
    List<NodeReport> nodes = new ArrayList<>(nodesIn(otherReports()));
    nodes.add(0, node());
    return new FleetReport(settings.namespace(), List.copyOf(nodes));
  }

  @Override
  public List<GuardedCache<?, ?>> caches() {
    return watches().stream().<GuardedCache<?, ?>>map(watch -> watch.cache).toList();
  }

  @Override
  public GuardedCache<?, ?> cache(String name) {
    return watch(name).cache;
  }

  @Override
  public void onEachCache(Consumer<GuardedCache<?, ?>> listener) {
    List<GuardedCache<?, ?>> existing;
    synchronized (this) {
      listeners.add(requireNonNull(listener, "listener"));
      existing = caches();
    }
    existing.forEach(listener);
  }

  @Override
  public KeyReport look(String cache, String key) {
    node.checkOpen();
    return watch(cache).look(key);
  }

  @Override
  public void invalidate(String cache, String key) {
    node.checkOpen();
    watch(cache).invalidate(key);
  }

  @Override
  public void bypass(String cache, Duration time) {
    node.checkReadable();
    if (time.isNegative()) {
      throw new IllegalArgumentException("A bypass must last zero or more, not " + time);
    }
    CacheMonitor<?, ?> watch = watch(cache);
    orders.bypass(cache, Expiry.millis(time));
    obey(watch);
    orders.exchange();
  }

  List<Report> otherReports() {
    return reports == null ? List.of() : reports.ofOthers();
  }

  List<NodeReport> nodesIn(List<Report> others) {
    long now = node.clock.toRedis(node.clock.now());
    return others.stream()
        .map(report -> report.nodeAt(now))
        .sorted(Comparator.comparing(NodeReport::name).thenComparing(NodeReport::id))
        .toList();
  }

  Report reportForOthers() {
    List<CacheMonitor<?, ?>> busiestFirst = new ArrayList<>(watches());
    busiestFirst.sort(Comparator.comparingLong(watch -> -watch.recentReads()));
    List<CacheReport> caches = new ArrayList<>();
    Map<String, Map<String, byte[]>> forms = new HashMap<>();
    for (CacheMonitor<?, ?> watch :
        busiestFirst.subList(0, Math.min(busiestFirst.size(), CACHES_SHARED))) {
      int hotKeys = caches.size() < CACHES_SHARED_WHOLE ? Integer.MAX_VALUE : FEW_HOT_KEYS;
      caches.add(report(watch, hotKeys));
      forms.put(watch.cache.name(), watch.hotKeyForms(hotKeys));
    }
    caches.sort(Comparator.comparing(CacheReport::name));
    return new Report(node.clock.toRedis(node.clock.now()), report(List.copyOf(caches)), forms);
  }

  private NodeReport report(List<CacheReport> caches) {
    Callers callers = node.callers();
    return new NodeReport(
        id,
        settings.name(),
        Duration.ofMillis(node.clock.now()),
        Duration.ZERO,
        node.status(),
        callers == null ? null : callers.stats(),
        caches,
        alerts.list());
  }

  private CacheReport report(CacheMonitor<?, ?> watch, int mostHotKeys) {
    return watch.report(orders.bypassLeft(watch.cache.name()), mostHotKeys);
  }

  private CacheMonitor<?, ?> watch(String cache) {
    CacheMonitor<?, ?> watch = watches.get(cache);
    if (watch == null) {
      throw new IllegalArgumentException("This node has no cache named '" + cache + "'");
    }
    return watch;
  }

  private @Nullable ExpiringSet join(byte[] key) {
    return node.link == null ? null : new ExpiringSet(node.link.shared.redis(), key, node.clock);
  }
}
