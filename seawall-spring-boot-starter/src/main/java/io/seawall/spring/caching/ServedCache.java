package io.seawall.spring.caching;

import io.seawall.AsyncLoader;
import io.seawall.LoadControl;
import io.seawall.Lookup;
import io.seawall.spi.IntegratedCache;
import io.seawall.spring.data.PlainValues;
import io.seawall.spring.replaced.Lifespan;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/** The guarded cache of one partition, which is built at its first use. */
final class ServedCache {
  private static final Logger LOG = LoggerFactory.getLogger(ServedCache.class);

  /** One way to the partition. */
  private record Route(String manager, String requested) {}

  final Partition partition;
  final SeawallCache view;
  private final Supplier<CacheFactory.Built> built;
  private final Map<Route, Lifespan> lifespans = new ConcurrentHashMap<>();
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();

  ServedCache(Partition partition, CacheFactory factory, boolean byNameAlone) {
    this.partition = partition;
    built = SingletonSupplier.of(() -> factory.build(this, partition, byNameAlone));
    view = new SeawallCache(this, Writes.BY_HAND);
  }

  /**
   * Several names or managers may lead here, each with a lifetime of its own. The first one is in
   * the cache's settings, unless it differs for each entry. The others can only shorten it.
   */
  void admit(Partition other, String manager, CacheSetup setup) {
    Route route = new Route(manager, other.requested());
    if (!lifespans.containsKey(route)) {
      Duration own = setup.ownTtl(other.requested());
      Lifespan lifespan = own != null ? Lifespan.of(own) : other.lifespan();
      boolean inSettings =
          lifespan.perEntry() == null
              && other.requested().equals(partition.requested())
              && other.lifespan().equals(partition.lifespan());
      lifespans.putIfAbsent(route, inSettings ? Lifespan.UNLIMITED : lifespan);
    }
  }

  @Nullable Duration longestLife(Object key, @Nullable Object value) {
    Duration shortest = null;
    for (Lifespan lifespan : lifespans.values()) {
      Duration life = lifespan.ofEntry(key, value);
      if (life != null && (shortest == null || life.compareTo(shortest) < 0)) {
        shortest = life;
      }
    }
    return shortest;
  }

  IntegratedCache<Object, Object> guarded() {
    return built.get().cache();
  }

  /** Whether a call with a deferred result may keep this thread while it deals with Redis. */
  boolean borrowsThisThread() {
    return !built.get().loadsOnAnyThread() && !EventLoops.includeThisThread();
  }

  CompletableFuture<Object> getLater(Object key, boolean here, AsyncLoader<Object, Object> loader) {
    return here ? guarded().getAsyncHere(key, loader) : guarded().getAsync(key, loader);
  }

  /** Spring runs the method on the thread that completes this with a miss. */
  CompletableFuture<@Nullable Lookup<Object>> peekLater(Object key) {
    return borrowsThisThread()
        ? CompletableFuture.completedFuture(guarded().peek(key))
        : guarded().peekAsync(key);
  }

  /** A filter of other keys than the reads use would hide every row. */
  void checkKey(Object key, CachedMethod reader) {
    Class<?> expected = built.get().keyClass();
    if (!expected.isInstance(key)) {
      throw new IllegalStateException(
          ("%s reads %s with a key of type %s, but its SeawallCacheCustomizer is for %s. Make the"
                  + " types agree, or give the method a cache of its own.")
              .formatted(reader, this, key.getClass().getSimpleName(), expected.getSimpleName()));
    }
    noteKey(key);
  }

  void noteKey(Object key) {
    built.get().aliases().note(key);
  }

  /** The keys that a write of this one must evict as well. */
  Set<Object> aliasesOf(Object plain, Object original) {
    Set<Object> aliases = built.get().aliases().of(plain, original);
    aliases.removeIf(alias -> !built.get().keyClass().isInstance(alias));
    return aliases;
  }

  /** A loader's result in the form to store. */
  @Nullable Object loaded(@Nullable Object result, LoadControl control) {
    Object value = PlainValues.of(result);
    if (!takes(value)) {
      control.doNotStore();
    }
    return value;
  }

  boolean takes(@Nullable Object value) {
    return value != null || built.get().cachesNulls();
  }

  ResolvableType valueType() {
    return built.get().valueType();
  }

  /** Whether it may hold values of any type. */
  boolean isUntyped() {
    return valueType().toClass() == Object.class;
  }

  void warnOnce(String warning) {
    if (warnings.add(warning)) {
      LOG.warn(warning);
    }
  }

  void warnOfUnusableKey(Object user) {
    warnOnce(
        ("%s has a key that is too large, contains itself or is not loaded. Such a call is not"
                + " cached, and such a write clears %s.")
            .formatted(user, this));
  }

  @Override
  public String toString() {
    return "cache '" + partition.requested() + "'";
  }
}
