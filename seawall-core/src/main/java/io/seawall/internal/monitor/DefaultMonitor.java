package io.seawall.internal.monitor;

import static java.util.Objects.requireNonNull;

import io.seawall.Callers;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.internal.concurrent.NodeState;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.key.KeyNames;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.FleetReport;
import io.seawall.monitor.KeyReport;
import io.seawall.monitor.LostNode;
import io.seawall.monitor.Monitor;
import io.seawall.monitor.NodeReport;
import io.seawall.monitor.StoredEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The node's {@link Monitor}: it knows every cache, and answers an operator's questions. */
public final class DefaultMonitor implements Monitor {
  /** A report for the other nodes holds this many caches, and all the hot keys of the first few. */
  private static final int CACHES_SHARED = 200;

  private static final int CACHES_SHARED_WHOLE = 20;
  private static final int FEW_HOT_KEYS = 10;

  final OperatorOverrides overrides;
  final Alerts alerts;
  final Silence silence = new Silence();
  final MonitorKeys keys;
  final @Nullable Reports reports;
  private final @Nullable Registry registry;
  private final String namespace;
  private final String nodeName;
  private final NodeState node;
  final Supplier<NodeStatus> status;
  final @Nullable Callers callers;
  private final NodeClock clock;
  private final Notes notes;
  private final String id = Long.toHexString(Tokens.next());
  private final Map<String, CacheMonitor> monitors = new ConcurrentSkipListMap<>();
  private final List<Consumer<GuardedCache<?, ?>>> listeners = new ArrayList<>();

  public DefaultMonitor(
      String namespace,
      String nodeName,
      AlertPlan plan,
      @Nullable Redis redis,
      NodeState node,
      Supplier<NodeStatus> status,
      @Nullable Callers callers,
      NodeClock clock) {
    this.namespace = namespace;
    this.nodeName = nodeName;
    this.node = node;
    this.status = status;
    this.callers = callers;
    this.clock = clock;
    notes = new Notes(clock);
    keys = new MonitorKeys(new KeySpace(namespace));
    Function<byte[], @Nullable ExpiringSet> sharedSet =
        key -> redis == null ? null : new ExpiringSet(redis, key, clock);
    overrides = new OperatorOverrides(sharedSet.apply(keys.overrides()), clock);
    var dispatcher = new AlertDispatcher(plan, namespace, nodeName, Threads.named("alert"), clock);
    alerts = new Alerts(sharedSet.apply(keys.alerts(plan.audience())), dispatcher, clock);
    reports = redis == null ? null : new Reports(redis, keys, clock, id, nodeName);
    registry = redis == null ? null : new Registry(redis, clock, id, namespace);
  }

  /** Null on a node without Redis. */
  public @Nullable Registry registry() {
    return registry;
  }

  /** The identities of the cache's hot keys on the other nodes, the hottest first. */
  public Stream<Object> hotKeysOfOthers(String cache, KeyNames<?> names) {
    List<Report> others = others().reports();
    Map<String, byte[]> forms = new HashMap<>();
    others.forEach(report -> forms.putAll(report.keys().getOrDefault(cache, Map.of())));
    return new FleetReport(namespace, nodesIn(others))
        .hotKeys(cache).stream()
            .map(hot -> names.restore(hot.key(), forms.get(hot.key())))
            .filter(Objects::nonNull);
  }

  public void add(CacheMonitor monitor) {
    GuardedCache<?, ?> cache = monitor.cache;
    List<Consumer<GuardedCache<?, ?>>> toNotify;
    synchronized (this) {
      monitors.put(cache.name(), monitor);
      toNotify = List.copyOf(listeners);
    }
    applyBypass(monitor);
    toNotify.forEach(listener -> listener.accept(cache));
  }

  Collection<CacheMonitor> monitors() {
    return monitors.values();
  }

  /** Held so that a bypass that has just been set is not overwritten by the state before it. */
  synchronized void applyBypass(CacheMonitor monitor) {
    monitor.cache.setBypassed(overrides.bypassLeft(monitor.cache.name()) > 0);
  }

  @Override
  public NodeReport node() {
    return report(monitors().stream().map(monitor -> report(monitor, Integer.MAX_VALUE)).toList());
  }

  @Override
  public FleetReport fleet() {
    overrides.watch();
    Reports.Others others = others();
    List<NodeReport> nodes = new ArrayList<>(nodesIn(others.reports()));
    // A released node leaves no trace, and is missed only while its report lasts.
    Map<String, LostNode> heard = new HashMap<>();
    others.heard().forEach(it -> heard.put(it.id(), it));
    nodes.forEach(it -> heard.put(it.id(), new LostNode(it.id(), it.name(), it.age())));
    Duration allowed = silence.allowed(clock.now());
    List<LostNode> lost =
        heard.values().stream()
            .filter(it -> it.silence().compareTo(allowed) > 0)
            .sorted(Comparator.comparing(LostNode::silence))
            .toList();
    nodes.add(0, node());
    return new FleetReport(namespace, List.copyOf(nodes), lost);
  }

  @Override
  public List<GuardedCache<?, ?>> caches() {
    return monitors().stream().<GuardedCache<?, ?>>map(monitor -> monitor.cache).toList();
  }

  @Override
  public GuardedCache<?, ?> cache(String name) {
    return monitorOf(name).cache;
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
    return monitorOf(cache).look(key);
  }

  @Override
  public List<StoredEntry> stored(String cache, String key) {
    node.checkOpen();
    return monitorOf(cache).stored(key);
  }

  @Override
  public void invalidate(String cache, String key) {
    node.checkOpen();
    monitorOf(cache).invalidate(key);
  }

  @Override
  public void bypass(String cache, Duration time) {
    node.checkReadable();
    if (time.isNegative()) {
      throw new IllegalArgumentException("A bypass must last zero or more, not " + time);
    }
    CacheMonitor monitor = monitorOf(cache);
    overrides.bypass(cache, Expiry.millis(time));
    applyBypass(monitor);
    overrides.exchange();
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }

  private Reports.Others others() {
    return reports == null ? new Reports.Others(List.of(), List.of()) : reports.ofOthers();
  }

  private List<NodeReport> nodesIn(List<Report> others) {
    long now = clock.toRedis(clock.now());
    return others.stream()
        .map(report -> report.nodeAt(now))
        .sorted(Comparator.comparing(NodeReport::name).thenComparing(NodeReport::id))
        .toList();
  }

  Report reportForOthers() {
    List<CacheMonitor> busiestFirst = new ArrayList<>(monitors());
    busiestFirst.sort(Comparator.comparingLong(monitor -> -monitor.recentReads()));
    List<CacheReport> caches = new ArrayList<>();
    Map<String, Map<String, byte[]>> forms = new HashMap<>();
    for (CacheMonitor monitor :
        busiestFirst.subList(0, Math.min(busiestFirst.size(), CACHES_SHARED))) {
      int hotKeys = caches.size() < CACHES_SHARED_WHOLE ? Integer.MAX_VALUE : FEW_HOT_KEYS;
      caches.add(report(monitor, hotKeys));
      forms.put(monitor.cache.name(), monitor.hotKeyForms(hotKeys));
    }
    caches.sort(Comparator.comparing(CacheReport::name));
    return Report.of(clock.toRedis(clock.now()), report(List.copyOf(caches)), forms);
  }

  private NodeReport report(List<CacheReport> caches) {

    return new NodeReport(
        id,
        nodeName,
        Duration.ofMillis(clock.now()),
        Duration.ZERO,
        status.get(),
        callers == null ? null : callers.stats(),
        caches,
        alerts.list(),
        notes.list());
  }

  private CacheReport report(CacheMonitor monitor, int maxHotKeys) {
    return monitor.report(overrides.bypassLeft(monitor.cache.name()), maxHotKeys);
  }

  private CacheMonitor monitorOf(String cache) {
    CacheMonitor monitor = monitors.get(cache);
    if (monitor == null) {
      throw new IllegalArgumentException("This node has no cache named '" + cache + "'");
    }
    return monitor;
  }
}
