package io.seawall;

import io.seawall.internal.key.Tenants;
import io.seawall.internal.node.Node;
import io.seawall.internal.node.NodeSettings;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.StepInterceptor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The settings of a node. */
public final class SeawallBuilder {

  private final Map<String, SourceSettings> sources = new LinkedHashMap<>();
  private final AlertSettings alerts = new AlertSettings();
  private @Nullable String namespace;
  private @Nullable String defaultNamespace;
  private String nodeName =
      System.getenv().getOrDefault("HOSTNAME", "pid") + ":" + ProcessHandle.current().pid();
  private @Nullable RedisSettings redis;
  private int maxSlowWaiters = 100;
  private long localHeapBytes = Runtime.getRuntime().maxMemory() / 5;
  private boolean writesOnly;
  private @Nullable Executor executor;
  private Transactions transactions = () -> null;
  private @Nullable CallerSettings callers;
  private StepInterceptor interceptor = StepInterceptor.NONE;
  private @Nullable Tenants tenants;
  private @Nullable NodeClock clock;

  SeawallBuilder() {
    sources.put(SourceSettings.DEFAULT_NAME, new SourceSettings());
  }

  /**
   * Shares the caches through a Redis server, a cluster that this server belongs to, or the primary
   * that {@code redis-sentinel://host:port,host:port#name} leads to.
   */
  public SeawallBuilder redis(String uri) {
    return redis(RedisSettings.of(uri));
  }

  /** Shares the caches through Redis, with settings that a URI cannot hold. */
  public SeawallBuilder redis(RedisSettings settings) {
    redis = Objects.requireNonNull(settings, "redis");
    return this;
  }

  /** Keeps this application's keys apart from others in one Redis. The default is "seawall". */
  public SeawallBuilder namespace(String name) {
    namespace = Rules.name("namespace", name);
    return this;
  }

  /**
   * For a framework: the namespace to use unless {@link #namespace} chooses one. A node that does
   * use it has a {@link Seawall#namespaceRegistry}.
   */
  public SeawallBuilder defaultNamespace(String name) {
    defaultNamespace = Rules.name("namespace", name);
    return this;
  }

  /**
   * What alerts and the console call this node. The default is {@code $HOSTNAME} and the process's
   * id.
   */
  public SeawallBuilder nodeName(String name) {
    nodeName = Rules.name("nodeName", name);
    return this;
  }

  /** Declares a source and its limits. Caches that name no source use the one called "default". */
  public SeawallBuilder source(String name, Consumer<SourceSettings> settings) {
    settings.accept(
        sources.computeIfAbsent(Rules.name("source", name), declared -> new SourceSettings()));
    return this;
  }

  /**
   * How many threads may wait behind loads that hang: those that have run for 3.5 seconds, and far
   * longer than their cache's recent ones. The default is 100.
   */
  public SeawallBuilder maxSlowWaiters(int callers) {
    Rules.require(callers >= 0, "maxSlowWaiters", "zero or more", callers);
    maxSlowWaiters = callers;
    return this;
  }

  /**
   * The most bytes of heap that the local tiers of all caches may take together. The default is a
   * fifth of the JVM's maximum heap.
   *
   * <p>An eighth of it is set aside for absent keys. Weights are estimates: an object that several
   * values reach by reference counts once, and threads and {@code AutoCloseable}s not at all. A JDK
   * class with hidden content, such as a DOM tree, counts by its encoded size, or as small if it
   * has none.
   */
  public SeawallBuilder localHeapBytes(long bytes) {
    Rules.require(bytes > 0, "localHeapBytes", "at least 1", bytes);
    localHeapBytes = bytes;
    return this;
  }

  /**
   * Runs the loaders of asynchronous reads and background refreshes, in place of Seawall's threads.
   */
  public SeawallBuilder executor(Executor loaderExecutor) {
    executor = Objects.requireNonNull(loaderExecutor, "executor");
    return this;
  }

  /** Makes the caches follow the application's transactions. The Spring starter does this. */
  public SeawallBuilder transactions(Transactions applicationTransactions) {
    transactions = Objects.requireNonNull(applicationTransactions, "transactions");
    return this;
  }

  /**
   * Separates every cache by the calling thread's tenant; null means no tenant. Writes, clears and
   * tags then reach only that tenant's entries.
   *
   * @see CacheBuilder#sharedByTenants
   */
  public SeawallBuilder tenant(Supplier<@Nullable String> current) {
    return tenant(current, settings -> {});
  }

  /** Like {@link #tenant(Supplier)}, with what background work needs. */
  public SeawallBuilder tenant(
      Supplier<@Nullable String> current, Consumer<TenantSettings> settings) {
    TenantSettings chosen = new TenantSettings();
    settings.accept(chosen);
    tenants = chosen.toTenants(Objects.requireNonNull(current, "tenant"));
    return this;
  }

  /** Turns on the rate limit and the bans of {@link Seawall#callers}. */
  public SeawallBuilder callers(Consumer<CallerSettings> settings) {
    if (callers == null) {
      callers = new CallerSettings();
    }
    settings.accept(callers);
    return this;
  }

  /** Sets the thresholds of the alerts, and who hears of them beside the log. */
  public SeawallBuilder alerts(Consumer<AlertSettings> settings) {
    settings.accept(alerts);
    return this;
  }

  /**
   * For a process that only announces writes, such as a consumer of a change stream. It takes no
   * share of the fleet's budgets, raises no alerts, and its reads throw.
   */
  public SeawallBuilder writesOnly() {
    writesOnly = true;
    return this;
  }

  /**
   * Adds an interceptor of loads, waits and calls of Redis, such as {@code SeawallObservations}.
   */
  @SuppressWarnings("ReferenceEquality")
  public SeawallBuilder intercept(StepInterceptor added) {
    Objects.requireNonNull(added, "intercept");
    interceptor = interceptor == StepInterceptor.NONE ? added : interceptor.andThen(added);
    return this;
  }

  /** For the test kit: drops Redis, and runs the clock ahead by that many milliseconds. */
  public SeawallBuilder forTests(LongSupplier skippedMillis) {
    redis = null;
    return clock(new NodeClock(skippedMillis));
  }

  SeawallBuilder clock(NodeClock nodeClock) {
    clock = nodeClock;
    return this;
  }

  /**
   * Starts the node. It waits up to five seconds for Redis, and starts without it if need be.
   *
   * @throws IllegalStateException if Redis refuses the credentials
   */
  public Seawall build() {
    return new Seawall(
        Node.start(
            new NodeSettings(
                namespace != null
                    ? namespace
                    : Objects.requireNonNullElse(defaultNamespace, "seawall"),
                nodeName,
                redis == null ? null : redis.toConfig(),
                sources.entrySet().stream().map(it -> it.getValue().toLimits(it.getKey())).toList(),
                maxSlowWaiters,
                localHeapBytes,
                executor,
                transactions,
                tenants,
                callers == null ? null : callers.toRules(),
                alerts.toPlan(),
                writesOnly,
                interceptor,
                clock != null ? clock : new NodeClock())),
        namespace == null && defaultNamespace != null);
  }
}
