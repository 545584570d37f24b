package io.seawall.spring.caching;

import io.seawall.AsyncLoader;
import io.seawall.GuardedCache;
import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.spring.data.PlainKeys;
import io.seawall.spring.data.PlainValues;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.support.SimpleValueWrapper;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/** Spring's {@link Cache} contract on a guarded cache, which is built at its first use. */
final class SeawallCache implements Cache {
  private static final Logger LOG = LoggerFactory.getLogger(SeawallCache.class);

  /** A guarded cache, and what it was declared with. */
  record Built(
      GuardedCache<Object, Object> cache,
      Class<?> keyClass,
      ResolvableType valueType,
      boolean loadsOnAnyThread) {}

  private final String name;
  private final Supplier<Built> built;
  private final AtomicBoolean warned;
  private final Writes writes;

  SeawallCache(String name, Supplier<Built> builder) {
    this(name, SingletonSupplier.of(builder), new AtomicBoolean(), Writes.WAITING);
  }

  private SeawallCache(String name, Supplier<Built> built, AtomicBoolean warned, Writes writes) {
    this.name = name;
    this.built = built;
    this.warned = warned;
    this.writes = writes;
  }

  /** The cache of Seawall's that answers reads of the given one, or null. */
  static @Nullable SeawallCache serving(Cache cache) {
    if (cache instanceof SeawallCache ours) {
      return ours;
    }
    return cache instanceof MirroredCache mirrored ? serving(mirrored.primary()) : null;
  }

  /** A view of the cache in which Seawall's part is written in the given way. */
  static Cache writingWith(Writes writes, Cache cache) {
    if (cache instanceof SeawallCache ours) {
      return new SeawallCache(ours.name, ours.built, ours.warned, writes);
    }
    return cache instanceof MirroredCache both
        ? new MirroredCache(writingWith(writes, both.primary()), writingWith(writes, both.mirror()))
        : cache;
  }

  GuardedCache<Object, Object> guarded() {
    return built.get().cache;
  }

  /** Whether a read with a deferred result should keep this thread until its loader has run. */
  boolean borrowsThisThread() {
    return !built.get().loadsOnAnyThread && !EventLoops.includeThisThread();
  }

  CompletableFuture<Object> getLater(Object key, boolean here, AsyncLoader<Object, Object> loader) {
    return here ? guarded().getAsyncHere(key, loader) : guarded().getAsync(key, loader);
  }

  /** Spring runs the method on the thread that completes this with a miss. */
  CompletableFuture<ValueWrapper> peekLater(Object key) {
    return borrowsThisThread()
        ? CompletableFuture.completedFuture(wrap(guarded().peek(key)))
        : guarded().peekAsync(key).thenApply(SeawallCache::wrap);
  }

  /** A filter of other keys than the reads use would hide every row. */
  void checkKey(Object key, CachedMethod reader) {
    Class<?> expected = built.get().keyClass;
    if (!expected.isInstance(key)) {
      throw new IllegalStateException(
          ("%s reads %s with a key of type %s, but its SeawallCacheCustomizer is for %s. Make the"
                  + " types agree, or give the method a cache of its own.")
              .formatted(reader, this, key.getClass().getSimpleName(), expected.getSimpleName()));
    }
  }

  ResolvableType valueType() {
    return built.get().valueType;
  }

  /** Whether it may hold values of any type. */
  boolean isUntyped() {
    return valueType().toClass() == Object.class;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public Object getNativeCache() {
    return guarded();
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    return wrap(guarded().peek(plainKey(key)));
  }

  @Override
  public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
    ValueWrapper hit = get(key);
    Object value = hit == null ? null : hit.get();
    if (value != null && type != null && !type.isInstance(value)) {
      throw new IllegalStateException(
          "The value in %s is a %s, not a %s"
              .formatted(this, value.getClass().getName(), type.getName()));
    }
    return cast(value);
  }

  @Override
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    Object plainKey = plainKey(key);
    try {
      return cast(guarded().get(plainKey, ignored -> plainValue(loader.call())));
    } catch (LoadRejectedException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new ValueRetrievalException(
          key, loader, e instanceof LoadFailedException ? e.getCause() : e);
    }
  }

  @Override
  public CompletableFuture<?> retrieve(Object key) {
    return peekLater(plainKey(key));
  }

  @Override
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    AsyncLoader<Object, Object> load =
        (ignored, control) -> loader.get().thenApply(this::plainValue);
    return Results.map(getLater(plainKey(key), borrowsThisThread(), load), SeawallCache::cast);
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    Object plain;
    try {
      plain = plainValue(value);
    } catch (PlainValues.HalfLoadedException e) {
      // The source has been written, so the call must not fail, nor the older value stay.
      if (!warned.getAndSet(true)) {
        LOG.warn("A put became an eviction. {}", e.getMessage());
      }
      evict(key);
      return;
    }
    writes.put(guarded(), plainKey(key), plain);
  }

  /**
   * The value is offered as a load, so that the key's lease picks one winner in the fleet. The load
   * is asynchronous to get it out of the caller's transaction, whose own loads take no lease.
   */
  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    ValueWrapper present = get(key);
    if (present != null) {
      return present;
    }
    AtomicBoolean won = new AtomicBoolean();
    Object offer = plainValue(value);
    try {
      Object answer =
          guarded()
              .getAsync(
                  plainKey(key),
                  (ignored, control) -> {
                    won.set(true);
                    return CompletableFuture.completedFuture(offer);
                  })
              .join();
      return won.get() ? null : new SimpleValueWrapper(answer);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void evict(Object key) {
    writes.evict(guarded(), plainKey(key), false);
  }

  /** Returns false, which in Spring's contract also stands for "not known". */
  @Override
  public boolean evictIfPresent(Object key) {
    writes.evict(guarded(), plainKey(key), true);
    return false;
  }

  @Override
  public void clear() {
    writes.clear(guarded(), false);
  }

  @Override
  public boolean invalidate() {
    writes.clear(guarded(), true);
    return false;
  }

  @Override
  public String toString() {
    return "cache '" + name + "'";
  }

  private Object plainKey(Object key) {
    return PlainKeys.of(key, this);
  }

  private @Nullable Object plainValue(@Nullable Object value) {
    return PlainValues.of(value, this);
  }

  private static @Nullable ValueWrapper wrap(@Nullable Lookup<Object> hit) {
    return hit == null ? null : new SimpleValueWrapper(hit.value());
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As Spring's contract has it.
  private static <T> @Nullable T cast(@Nullable Object value) {
    return (T) value;
  }
}
