package io.seawall.spring.caching;

import io.seawall.AsyncLoader;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.spi.IntegratedCache;
import io.seawall.spi.TenantBinding;
import io.seawall.spring.data.KeyAliases;
import io.seawall.spring.support.EventLoops;
import io.seawall.spring.support.Invocation;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/**
 * The guarded cache of one partition, which is built at its first use. Each call has a light copy
 * that is bound to its tenant, since it may go on on a thread that has none.
 */
public final class ServedCache {
  private static final Logger LOG = LoggerFactory.getLogger(ServedCache.class);

  /**
   * A guarded cache, and what it was declared with.
   *
   * @param filledInBulk whether a bulk method stores null in it, for the ids that it finds no row
   *     for
   * @param tagged whether its entries get tags from their methods
   */
  public record Definition(
      IntegratedCache<Object, Object> cache,
      Class<?> keyClass,
      KeyAliases aliases,
      ResolvableType valueType,
      boolean loadsOnAnyThread,
      boolean cachesNulls,
      boolean filledInBulk,
      boolean tagged) {}

  public final Partition partition;
  public final RouteLifespans lifespans;

  private final Supplier<Definition> factory;

  private final Set<String> warnings;
  private final @Nullable TenantBinding tenant;

  /** Copies for the path of a hit. Threads that race to set them set the same. */
  private @Nullable Definition definition;

  private @Nullable Boolean untyped;

  public ServedCache(Partition partition, Function<ServedCache, Definition> build) {
    this.partition = partition;
    factory = SingletonSupplier.of(() -> build.apply(this));
    lifespans = new RouteLifespans();
    warnings = ConcurrentHashMap.newKeySet();
    tenant = null;
  }

  private ServedCache(ServedCache shared, TenantBinding tenant) {
    partition = shared.partition;
    factory = shared.factory;
    lifespans = shared.lifespans;
    warnings = shared.warnings;
    this.tenant = tenant;
  }

  public ServedCache boundTo(TenantBinding binding) {
    return new ServedCache(this, binding);
  }

  /** Whether both are the same guarded cache, for whichever tenants. */
  public boolean sharesCacheWith(ServedCache other) {
    return factory == other.factory;
  }

  public boolean hasSameEntriesAs(ServedCache other) {
    return sharesCacheWith(other) && Objects.equals(tenant, other.tenant);
  }

  /** Uses the guarded cache as the tenant that this is bound to. */
  <T extends @Nullable Object> T call(Function<IntegratedCache<Object, Object>, T> use) {
    return tenant == null ? use.apply(guarded()) : tenant.around(() -> use.apply(guarded()));
  }

  void run(Consumer<IntegratedCache<Object, Object>> use) {
    call(
        cache -> {
          use.accept(cache);
          return null;
        });
  }

  /** It follows the calling thread's tenant. */
  public IntegratedCache<Object, Object> guarded() {
    return definition().cache();
  }

  /** Whether a call with an asynchronous result may block this thread on Redis. */
  public boolean mayBlockThisThread() {
    return !definition().loadsOnAnyThread() && !EventLoops.isCurrentThread();
  }

  @Nullable Object get(Object key, Invocation loader) {
    Loader<Object, Object> unbound =
        same -> TenantBinding.outside(() -> Optional.ofNullable(loader.run())).orElse(null);
    return call(cache -> cache.lookup(key, unbound)).value();
  }

  public CompletableFuture<Object> getAsync(
      Object key, boolean here, AsyncLoader<Object, Object> loader) {
    if (here) {
      return call(
          cache ->
              cache.getAsyncHere(
                  key, (same, control) -> TenantBinding.outside(() -> loader.load(same, control))));
    }
    return call(cache -> cache.getAsync(key, loader));
  }

  /** Spring runs the method on the thread that completes this with a miss. */
  public CompletableFuture<@Nullable Lookup<Object>> peekAsync(Object key) {
    return mayBlockThisThread()
        ? CompletableFuture.completedFuture(call(cache -> cache.peek(key)))
        : call(cache -> cache.peekAsync(key));
  }

  /** A filter of other keys than the reads use would hide every row. */
  public void checkKey(Object key, Object reader) {
    Class<?> expected = definition().keyClass();
    if (!expected.isInstance(key)) {
      throw new IllegalStateException(
          ("%s reads %s with a key of type %s, but its SeawallCacheCustomizer is for %s. Make the"
                  + " types agree, or give the method a cache of its own.")
              .formatted(reader, this, key.getClass().getSimpleName(), expected.getSimpleName()));
    }
    recordKey(key);
  }

  void recordKey(Object key) {
    definition().aliases().note(key);
  }

  /** The keys that a write of this one must evict as well. */
  Set<Object> aliasesOf(Object plain, Object original) {
    Set<Object> aliases = definition().aliases().of(plain, original);
    aliases.removeIf(alias -> !definition().keyClass().isInstance(alias));
    return aliases;
  }

  boolean takes(@Nullable Object value) {
    return value != null || definition().cachesNulls();
  }

  boolean isTagged() {
    return definition().tagged();
  }

  public boolean isFilledInBulk() {
    return definition().filledInBulk();
  }

  public ResolvableType valueType() {
    return definition().valueType();
  }

  /** Whether it may hold values of any type. */
  public boolean isUntyped() {
    Boolean known = untyped;
    if (known == null) {
      known = valueType().toClass() == Object.class;
      untyped = known;
    }
    return known;
  }

  public void warnOnce(String warning) {
    if (warnings.add(warning)) {
      LOG.warn(warning);
    }
  }

  public void warnOfUnusableKey(Object user) {
    warnOnce(
        ("%s has a key that is too large, contains itself or is not loaded. Such a call is not"
                + " cached, and such a write clears %s.")
            .formatted(user, this));
  }

  private Definition definition() {
    Definition known = definition;
    if (known == null) {
      known = factory.get();
      definition = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return "cache '" + partition.requested() + "'";
  }
}
