package io.seawall;

import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.node.Node;
import io.seawall.internal.time.NodeClock;
import io.seawall.spi.CacheIntegration;
import java.time.Duration;
import java.util.Collection;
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
  private final CacheOptions<K, V> options;

  CacheBuilder(Node node, String name, TypeRef<K> keyType, TypeRef<V> valueType) {
    options = new CacheOptions<>(node, name, keyType, valueType);
  }

  /** The greatest age of a value while the source answers. The default is 30 minutes. */
  public CacheBuilder<K, V> ttl(Duration life) {
    options.ttl = Rules.positiveMillis("ttl", life);
    return this;
  }

  /** A life for each value. A fixed {@link #ttl(Duration)} beside it is the upper limit. */
  public CacheBuilder<K, V> ttl(BiFunction<? super K, ? super V, Duration> lifeOf) {
    options.ttlOf = Objects.requireNonNull(lifeOf, "ttl");
    return this;
  }

  /**
   * Shortens each life by a random share up to this, so entries expire apart. The default is 0.25.
   */
  public CacheBuilder<K, V> jitter(double share) {
    options.jitter = Rules.share("jitter", share);
    return this;
  }

  /**
   * In this last share of a life, one caller refreshes while the others read on. The default is
   * 0.2.
   */
  public CacheBuilder<K, V> refreshAhead(double share) {
    options.refreshAhead = Rules.share("refreshAhead", share);
    return this;
  }

  /** Refreshes on another thread. Only for loaders that need nothing from their caller's thread. */
  public CacheBuilder<K, V> backgroundRefresh() {
    return backgroundRefresh(true);
  }

  /** Turns {@link #backgroundRefresh()} on or off. */
  public CacheBuilder<K, V> backgroundRefresh(boolean on) {
    options.backgroundRefresh = on;
    return this;
  }

  /** Logical expiry: for this long past its life, answers with a value and refreshes it behind. */
  public CacheBuilder<K, V> staleWhileRevalidate(Duration span) {
    options.staleWhileRevalidate = Rules.millis("staleWhileRevalidate", span);
    return this;
  }

  /** Logical expiry without limit. Entries then leave Redis only by invalidation or eviction. */
  public CacheBuilder<K, V> staleWhileRevalidate() {
    return staleWhileRevalidate(Duration.ofMillis(NodeClock.FOREVER));
  }

  /** How long past its life a value may stand in. The default is the ttl, at most 5 minutes. */
  public CacheBuilder<K, V> staleIfError(Duration span) {
    options.staleIfError = Rules.millis("staleIfError", span);
    return this;
  }

  /** The life of a "no such row" marker. The default is the ttl, at most a minute. */
  public CacheBuilder<K, V> absentTtl(Duration life) {
    options.absentTtl = Rules.millis("absentTtl", life);
    return this;
  }

  /** How long a node trusts its own copy. The default is a minute, and without Redis the ttl. */
  public CacheBuilder<K, V> localTtl(Duration life) {
    options.localTtl = Rules.positiveMillis("localTtl", life);
    return this;
  }

  /**
   * The most values in each node's memory. The default is 10,000, and 0 turns the local tier off.
   */
  public CacheBuilder<K, V> localSize(long values) {
    Rules.require(values >= 0, "localSize", "zero or more", values);
    options.localSize = values;
    return this;
  }

  /** The most bytes that those values may have when encoded. The default is 32 MiB. */
  public CacheBuilder<K, V> localBytes(long bytes) {
    Rules.require(bytes > 0, "localBytes", "at least 1", bytes);
    options.localBytes = bytes;
    return this;
  }

  /**
   * A caller's longest wait for another's load or for a permit. By default it waits for a load
   * until that ends, and for a permit 5 seconds if the source is at its capacity.
   *
   * <p>With a fallback, or while the connection pool is exhausted, the default for a load is 5
   * seconds too. A bulk read may wait this long for each batch, until one waits in vain.
   */
  public CacheBuilder<K, V> maxWait(Duration time) {
    options.maxWait = Rules.millis("maxWait", time);
    return this;
  }

  /**
   * After this a load loses its key and its permit, and stores nothing. The default is 30 seconds.
   *
   * <p>It is not interrupted. Once as many are abandoned as the source's limit, further ones keep
   * their permits.
   */
  public CacheBuilder<K, V> loadTimeout(Duration time) {
    options.loadTimeout = Rules.positiveMillis("loadTimeout", time);
    return this;
  }

  /**
   * Single reads that miss at the same moment share one call of the bulk loader, on one caller's
   * thread.
   *
   * <p>Keys merge only within one tenant, so a loader's tenant must be known to {@link
   * SeawallBuilder#tenant} or to the key encoder. A read in a transaction, in another loader or
   * with its own loader is never merged. If a merged query fails, each key is loaded again alone. A
   * slow key delays its whole batch.
   */
  public CacheBuilder<K, V> mergeLoads() {
    options.mergeLoads = true;
    return this;
  }

  /**
   * How long after a write the source may still show the older row, as a lagging replica does. What
   * is loaded or put within that time lives only until it ends. The default is 5 seconds.
   */
  public CacheBuilder<K, V> sourceLag(Duration time) {
    options.sourceLag = Rules.millis("sourceLag", time);
    return this;
  }

  /**
   * Says that the loader reads no replica, so that it sees each write as soon as that has
   * committed. A written key is then loaded once, and not again after {@link #sourceLag}, which
   * still orders racing puts and transactions.
   */
  public CacheBuilder<K, V> readsPrimary() {
    options.readsPrimary = true;
    return this;
  }

  /** Hands all callers one instance even when it is mutable. They must then not change it. */
  public CacheBuilder<K, V> shareValues() {
    return shareValues(true);
  }

  /** Turns {@link #shareValues()} on or off. */
  public CacheBuilder<K, V> shareValues(boolean on) {
    options.shareValues = on;
    return this;
  }

  /** No local tier and nothing stale: an invalidation holds on every node at once. */
  public CacheBuilder<K, V> strict() {
    options.strict = true;
    return this;
  }

  /**
   * Gives each value tags, for {@link Seawall#invalidateTag}. It is not called for an absent row. A
   * loader can add more with {@link LoadControl#tag}. A value with more than 1,000 tags and
   * dependencies is not stored.
   */
  public CacheBuilder<K, V> tags(
      BiFunction<? super K, ? super V, ? extends Collection<String>> tagsOf) {
    options.tagsOf = Objects.requireNonNull(tagsOf, "tags");
    return this;
  }

  /**
   * Drops an entry when a key that its loader read from a cache of this node is written, or
   * anything that the key's entry depends on. A {@link GuardedCache#put} cannot know those keys, so
   * it invalidates.
   */
  public CacheBuilder<K, V> dependsOnReads() {
    options.dependsOnReads = true;
    return this;
  }

  /** Opts out of {@link SeawallBuilder#tenant}: all tenants share this cache's entries. */
  public CacheBuilder<K, V> sharedByTenants() {
    options.sharedByTenants = true;
    return this;
  }

  /** The source whose limits the loads count against. See {@link SeawallBuilder#source}. */
  public CacheBuilder<K, V> source(String sourceName) {
    options.source = Rules.name("source", sourceName);
    return this;
  }

  /** Keys that fail this test read as absent, without a question to Redis or the source. */
  public CacheBuilder<K, V> validKeys(Predicate<? super K> test) {
    options.validKeys = Objects.requireNonNull(test, "validKeys");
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
    options.filter = keys -> chosen.toRules(() -> keys.scan(allKeys));
    return this;
  }

  /**
   * Loads these keys in the background at start-up, giving way to live reads.
   *
   * <p>It loads only while no read waits for a permit and half of the source's limit is free. A key
   * gets three attempts if the source is unavailable.
   */
  public CacheBuilder<K, V> warmUp(Supplier<Stream<K>> keys) {
    return warmUp(keys, settings -> {});
  }

  /** Like {@link #warmUp(Supplier)}, with further settings. */
  public CacheBuilder<K, V> warmUp(Supplier<Stream<K>> keys, Consumer<WarmUpSettings> settings) {
    options.warmUp = WarmUpSettings.plan(Objects.requireNonNull(keys, "warmUp"), null, settings);
    return this;
  }

  /**
   * Stores these rows in the background at start-up, unless the cache knows better by then.
   *
   * <p>The stream is opened {@link #sourceLag} after the cache is built, or at once if nothing was
   * ever written in the namespace. It stops if the cache is cleared, or the node loses track of
   * writes.
   */
  public CacheBuilder<K, V> warmUpEntries(Supplier<Stream<Map.Entry<K, V>>> rows) {
    return warmUpEntries(rows, settings -> {});
  }

  /** Like {@link #warmUpEntries(Supplier)}, with further settings. */
  public CacheBuilder<K, V> warmUpEntries(
      Supplier<Stream<Map.Entry<K, V>>> rows, Consumer<WarmUpSettings> settings) {
    options.warmUp =
        WarmUpSettings.plan(null, Objects.requireNonNull(rows, "warmUpEntries"), settings);
    return this;
  }

  /** At start-up, copies the keys that are hot on the other nodes from Redis. It loads nothing. */
  public CacheBuilder<K, V> warmUpHotKeys() {
    return warmUpHotKeys(true);
  }

  /** Turns {@link #warmUpHotKeys()} on or off. */
  public CacheBuilder<K, V> warmUpHotKeys(boolean on) {
    options.warmUpHotKeys = on;
    return this;
  }

  /**
   * When {@link GuardedCache#ready} stops waiting, while the work goes on. The default is a minute.
   */
  public CacheBuilder<K, V> readyTimeout(Duration time) {
    options.readyTimeout = Rules.millis("readyTimeout", time);
    return this;
  }

  /** Answers when the source cannot and there is no stale value. Its result is never stored. */
  public CacheBuilder<K, V> fallback(Function<? super K, ? extends @Nullable V> substitute) {
    options.fallback = Objects.requireNonNull(substitute, "fallback");
    return this;
  }

  /** Encodes keys in place of the built-in way, or adds the current tenant to them. */
  public CacheBuilder<K, V> keyEncoder(KeyEncoder<? super K> encoder) {
    options.keyEncoder = Objects.requireNonNull(encoder, "keyEncoder");
    return this;
  }

  /** Encodes values in place of the binary codec. See {@link JsonCodec}. */
  public CacheBuilder<K, V> codec(ValueCodec<V> valueCodec) {
    options.codec = Objects.requireNonNull(valueCodec, "codec");
    return this;
  }

  /**
   * Classes or packages that may appear where the value's type is open, as {@code Object} is. A
   * node reads any other class from Redis only once it has stored one itself.
   */
  public CacheBuilder<K, V> allowTypes(String... classesOrPackages) {
    options.allowed.addAll(List.of(classesOrPackages));
    return this;
  }

  /** For frameworks that build caches on an application's behalf. */
  public CacheBuilder<K, V> integration(CacheIntegration framework) {
    options.integration = Objects.requireNonNull(framework, "integration");
    return this;
  }

  /**
   * Builds the cache.
   *
   * @throws IllegalArgumentException if settings conflict
   */
  public GuardedCache<K, V> build(Loader<? super K, ? extends V> loader) {
    if (options.mergeLoads) {
      throw new IllegalArgumentException(
          "Cache '"
              + options.name
              + "': mergeLoads needs a bulk loader. Use build(loader, batchSize).");
    }
    return options.create(BatchLoader.of(loader));
  }

  /** Builds a cache whose reads load up to {@code batchSize} missing keys in one query. */
  public GuardedCache<K, V> build(BulkLoader<K, ? extends V> loader, int batchSize) {
    return options.create(BatchLoader.of(loader, Rules.positive("batchSize", batchSize)));
  }
}
