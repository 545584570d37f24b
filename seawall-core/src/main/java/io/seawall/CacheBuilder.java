package io.seawall;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.filter.FilterRules;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.node.CacheDefinition;
import io.seawall.internal.node.Node;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.internal.warmup.Readiness;
import io.seawall.internal.warmup.WarmUpPlan;
import io.seawall.spi.CacheIntegration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a cache. Every defence that needs no knowledge of the data is on by default. */
public final class CacheBuilder<K, V> {
  private static final long MINUTE = Duration.ofMinutes(1).toMillis();

  private static final long DEFAULT_WAIT = 5_000;

  private final Node node;
  private final String name;
  private final TypeRef<K> keyType;
  private final TypeRef<V> valueType;
  private final List<String> allowed = new ArrayList<>();
  private String source = SourceSettings.DEFAULT_NAME;
  private @Nullable Long ttl;
  private @Nullable BiFunction<? super K, ? super V, Duration> ttlOf;
  private double jitter = 0.25;
  private double refreshAhead = 0.2;
  private boolean backgroundRefresh;
  private long staleWhileRevalidate;
  private @Nullable Long staleIfError;
  private @Nullable Long absentTtl;
  private @Nullable Long localTtl;
  private @Nullable Long localSize;
  private long localBytes = 32L << 20;
  private @Nullable Long maxWait;
  private boolean mergeLoads;
  private long loadTimeout = 30_000;
  private long sourceLag = 5_000;
  private boolean shareValues;
  private boolean strict;
  private Predicate<? super K> validKeys = key -> true;
  private @Nullable Function<? super K, ? extends @Nullable V> fallback;
  private @Nullable KeyEncoder<? super K> keyEncoder;
  private @Nullable ValueCodec<V> codec;
  private @Nullable Function<KeyCodec<K>, FilterRules> filter;
  private @Nullable WarmUpPlan<K, V> warmUp;
  private boolean warmUpHotKeys;
  private long readyTimeout = MINUTE;
  private CacheIntegration integration = CacheIntegration.NONE;

  CacheBuilder(Node node, String name, TypeRef<K> keyType, TypeRef<V> valueType) {
    this.node = node;
    this.name = name;
    this.keyType = keyType;
    this.valueType = valueType;
  }

  /** The greatest age of a value while the source answers. The default is 30 minutes. */
  public CacheBuilder<K, V> ttl(Duration life) {
    ttl = Rules.positiveMillis("ttl", life);
    return this;
  }

  /** A life for each value. A fixed {@link #ttl(Duration)} beside it is the upper limit. */
  public CacheBuilder<K, V> ttl(BiFunction<? super K, ? super V, Duration> lifeOf) {
    ttlOf = Objects.requireNonNull(lifeOf, "ttl");
    return this;
  }

  /**
   * Shortens each life by a random share up to this, so entries expire apart. The default is 0.25.
   */
  public CacheBuilder<K, V> jitter(double share) {
    jitter = Rules.share("jitter", share);
    return this;
  }

  /**
   * In this last share of a life, one caller refreshes while the others read on. The default is
   * 0.2.
   */
  public CacheBuilder<K, V> refreshAhead(double share) {
    refreshAhead = Rules.share("refreshAhead", share);
    return this;
  }

  /** Refreshes on another thread. Only for loaders that need nothing from their caller's thread. */
  public CacheBuilder<K, V> backgroundRefresh() {
    return backgroundRefresh(true);
  }

  /** Turns {@link #backgroundRefresh()} on or off. */
  public CacheBuilder<K, V> backgroundRefresh(boolean on) {
    backgroundRefresh = on;
    return this;
  }

  /** Logical expiry: for this long past its life, answers with a value and refreshes it behind. */
  public CacheBuilder<K, V> staleWhileRevalidate(Duration span) {
    staleWhileRevalidate = Rules.millis("staleWhileRevalidate", span);
    return this;
  }

  /** Logical expiry without limit. Entries then leave Redis only by invalidation or eviction. */
  public CacheBuilder<K, V> staleWhileRevalidate() {
    return staleWhileRevalidate(Duration.ofMillis(NodeClock.FOREVER));
  }

  /** How long past its life a value may stand in. The default is the ttl, at most 5 minutes. */
  public CacheBuilder<K, V> staleIfError(Duration span) {
    staleIfError = Rules.millis("staleIfError", span);
    return this;
  }

  /** The life of a "no such row" marker. The default is the ttl, at most a minute. */
  public CacheBuilder<K, V> absentTtl(Duration life) {
    absentTtl = Rules.millis("absentTtl", life);
    return this;
  }

  /** How long a node trusts its own copy. The default is a minute, and without Redis the ttl. */
  public CacheBuilder<K, V> localTtl(Duration life) {
    localTtl = Rules.positiveMillis("localTtl", life);
    return this;
  }

  /**
   * The most values in each node's memory. The default is 10,000, and 0 turns the local tier off.
   */
  public CacheBuilder<K, V> localSize(long values) {
    Rules.require(values >= 0, "localSize", "zero or more", values);
    localSize = values;
    return this;
  }

  /** The most bytes that those values may have when encoded. The default is 32 MiB. */
  public CacheBuilder<K, V> localBytes(long bytes) {
    Rules.require(bytes > 0, "localBytes", "at least 1", bytes);
    localBytes = bytes;
    return this;
  }

  /**
   * A caller's longest wait for another's load or for a permit. By default it waits for a load
   * until that ends, and for a permit 5 seconds if the source is at its capacity.
   */
  public CacheBuilder<K, V> maxWait(Duration time) {
    maxWait = Rules.millis("maxWait", time);
    return this;
  }

  /**
   * After this a load loses its key and its permit, and stores nothing. The default is 30 seconds.
   */
  public CacheBuilder<K, V> loadTimeout(Duration time) {
    loadTimeout = Rules.positiveMillis("loadTimeout", time);
    return this;
  }

  /**
   * Single reads that miss at the same moment share one call of the bulk loader, on one caller's
   * thread.
   */
  public CacheBuilder<K, V> mergeLoads() {
    mergeLoads = true;
    return this;
  }

  /**
   * How long after a write the source may still show the older row, as a lagging replica does. What
   * is loaded or put within that time lives only until it ends. The default is 5 seconds.
   */
  public CacheBuilder<K, V> sourceLag(Duration time) {
    sourceLag = Rules.millis("sourceLag", time);
    return this;
  }

  /** Hands all callers one instance even when it is mutable. They must then not change it. */
  public CacheBuilder<K, V> shareValues() {
    return shareValues(true);
  }

  /** Turns {@link #shareValues()} on or off. */
  public CacheBuilder<K, V> shareValues(boolean on) {
    shareValues = on;
    return this;
  }

  /** No local tier and nothing stale: an invalidation holds on every node at once. */
  public CacheBuilder<K, V> strict() {
    strict = true;
    return this;
  }

  /** The source whose limits the loads count against. See {@link SeawallBuilder#source}. */
  public CacheBuilder<K, V> source(String sourceName) {
    source = Rules.name("source", sourceName);
    return this;
  }

  /** Keys that fail this test read as absent, without a question to Redis or the source. */
  public CacheBuilder<K, V> validKeys(Predicate<? super K> test) {
    validKeys = Objects.requireNonNull(test, "validKeys");
    return this;
  }

  /**
   * Turns away keys that have no row, by a Bloom filter that the cache builds and looks after.
   *
   * @param expectedKeys about how many rows there are; the filter grows if there are more
   * @param allKeys opens a stream of every key that has a row. It is opened, read and closed on one
   *     background thread, by one node at a time.
   */
  public CacheBuilder<K, V> filter(long expectedKeys, Supplier<Stream<K>> allKeys) {
    return filter(expectedKeys, allKeys, settings -> {});
  }

  /** Like {@link #filter(long, Supplier)}, with further settings. */
  public CacheBuilder<K, V> filter(
      long expectedKeys, Supplier<Stream<K>> allKeys, Consumer<FilterSettings> settings) {
    Objects.requireNonNull(allKeys, "filter");
    FilterSettings chosen = new FilterSettings(expectedKeys);
    settings.accept(chosen);
    filter = keys -> chosen.toRules(() -> allKeys.get().mapToLong(keys::fingerprint));
    return this;
  }

  /** Loads these keys in the background at start-up, giving way to live reads. */
  public CacheBuilder<K, V> warmUp(Supplier<Stream<K>> keys) {
    return warmUp(keys, settings -> {});
  }

  /** Like {@link #warmUp(Supplier)}, with further settings. */
  public CacheBuilder<K, V> warmUp(Supplier<Stream<K>> keys, Consumer<WarmUpSettings> settings) {
    warmUp = WarmUpSettings.plan(Objects.requireNonNull(keys, "warmUp"), null, settings);
    return this;
  }

  /** Stores these rows in the background at start-up, unless the cache knows better by then. */
  public CacheBuilder<K, V> warmUpEntries(Supplier<Stream<Map.Entry<K, V>>> rows) {
    return warmUpEntries(rows, settings -> {});
  }

  /** Like {@link #warmUpEntries(Supplier)}, with further settings. */
  public CacheBuilder<K, V> warmUpEntries(
      Supplier<Stream<Map.Entry<K, V>>> rows, Consumer<WarmUpSettings> settings) {
    warmUp = WarmUpSettings.plan(null, Objects.requireNonNull(rows, "warmUpEntries"), settings);
    return this;
  }

  /** At start-up, copies the keys that are hot on the other nodes from Redis. It loads nothing. */
  public CacheBuilder<K, V> warmUpHotKeys() {
    return warmUpHotKeys(true);
  }

  /** Turns {@link #warmUpHotKeys()} on or off. */
  public CacheBuilder<K, V> warmUpHotKeys(boolean on) {
    warmUpHotKeys = on;
    return this;
  }

  /**
   * When {@link GuardedCache#ready} stops waiting, while the work goes on. The default is a minute.
   */
  public CacheBuilder<K, V> readyTimeout(Duration time) {
    readyTimeout = Rules.millis("readyTimeout", time);
    return this;
  }

  /** Answers when the source cannot and there is no stale value. Its result is never stored. */
  public CacheBuilder<K, V> fallback(Function<? super K, ? extends @Nullable V> substitute) {
    fallback = Objects.requireNonNull(substitute, "fallback");
    return this;
  }

  /** Encodes keys in place of the built-in way, or adds the current tenant to them. */
  public CacheBuilder<K, V> keyEncoder(KeyEncoder<? super K> encoder) {
    keyEncoder = Objects.requireNonNull(encoder, "keyEncoder");
    return this;
  }

  /** Encodes values in place of the binary codec. See {@link JsonCodec}. */
  public CacheBuilder<K, V> codec(ValueCodec<V> valueCodec) {
    codec = Objects.requireNonNull(valueCodec, "codec");
    return this;
  }

  /**
   * Classes or packages that may appear where the value's type is open, as {@code Object} is. A
   * node reads any other class from Redis only once it has stored one itself.
   */
  public CacheBuilder<K, V> allowTypes(String... classesOrPackages) {
    allowed.addAll(List.of(classesOrPackages));
    return this;
  }

  /** For frameworks that build caches on an application's behalf. */
  public CacheBuilder<K, V> integration(CacheIntegration framework) {
    integration = Objects.requireNonNull(framework, "integration");
    return this;
  }

  /**
   * Builds the cache.
   *
   * @throws IllegalArgumentException if settings conflict
   */
  public GuardedCache<K, V> build(Loader<? super K, ? extends V> loader) {
    if (mergeLoads) {
      throw new IllegalArgumentException(
          "Cache '" + name + "': mergeLoads needs a bulk loader. Use build(loader, batchSize).");
    }
    return create(BatchLoader.of(loader));
  }

  /** Builds a cache whose reads load up to {@code batchSize} missing keys in one query. */
  public GuardedCache<K, V> build(BulkLoader<K, ? extends V> loader, int batchSize) {
    return create(BatchLoader.of(loader, Rules.positive("batchSize", batchSize)));
  }

  private GuardedCache<K, V> create(BatchLoader<K, V> loader) {
    if ((filter != null || warmUp != null)
        && keyEncoder != null
        && keyEncoder.mayDependOnThread()) {
      throw new IllegalArgumentException(
          ("Cache '%s': %s and keyEncoder conflict, because keys would be encoded without their caller's"
                  + " tenant. Make the tenant a part of the key, or use KeyEncoder.ofKeyAlone.")
              .formatted(name, filter != null ? "filter" : "warmUp"));
    }
    KeyCodec<K> keys =
        new KeyCodec<>(
            node.keySpace().prefix(name), keyType.type(), keyEncoder, integration.takesLargeKeys());
    boolean scans = (filter != null || warmUp != null) && integration.allowsBackgroundScans();
    return node.cache(
        new CacheDefinition<>(
            settings(),
            keys,
            new ValueSerializer<>(
                valueType.type(),
                codec,
                List.copyOf(allowed),
                node.trustedClasses(),
                integration.classLoader()),
            loader,
            new Readiness<>(
                scans && filter != null ? filter.apply(keys) : null,
                scans ? warmUp : null,
                warmUpHotKeys,
                readyTimeout)));
  }

  private CacheSettings<K, V> settings() {
    Rules.zeroIfStrict(strict, name, "localSize", localSize);
    Rules.zeroIfStrict(strict, name, "staleIfError", staleIfError);
    Rules.zeroIfStrict(strict, name, "staleWhileRevalidate", staleWhileRevalidate);
    long life = Objects.requireNonNullElse(ttl, ttlOf == null ? 30 * MINUTE : NodeClock.FOREVER);
    return new CacheSettings<>(
        name,
        source,
        new Expiry<>(
            life,
            ttlOf,
            jitter,
            refreshAhead,
            staleWhileRevalidate,
            strict ? Long.valueOf(0) : staleIfError,
            Objects.requireNonNullElse(absentTtl, Math.min(life, MINUTE)),
            integration),
        backgroundRefresh,
        Objects.requireNonNullElse(localTtl, node.hasRedis() ? MINUTE : NodeClock.FOREVER),
        Objects.requireNonNullElse(localSize, strict ? 0L : 10_000L),
        localBytes,
        Objects.requireNonNullElse(maxWait, DEFAULT_WAIT + loadTimeout),
        Objects.requireNonNullElse(maxWait, DEFAULT_WAIT),
        mergeLoads,
        loadTimeout,
        sourceLag,
        shareValues,
        validKeys,
        fallback,
        integration);
  }
}
