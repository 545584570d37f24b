package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;

import io.seawall.LoadControl;
import io.seawall.LoadFailedException;
import io.seawall.LoadRejectedException;
import io.seawall.Lookup;
import io.seawall.spi.TenantBinding;
import io.seawall.spring.data.PlainKey;
import io.seawall.spring.data.PlainValues;
import io.seawall.spring.replaced.Lifespan;
import io.seawall.spring.support.FutureResults;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.support.SimpleValueWrapper;

/**
 * Spring's {@link Cache} contract on a guarded cache.
 *
 * @param lifespan of the entries that are stored through this view
 * @param tagsOf gives the tags of a value that is put; null if the writer declares none
 */
public record SeawallCache(
    ServedCache served,
    Lifespan lifespan,
    Writes writes,
    @Nullable Function<@Nullable Object, List<String>> tagsOf)
    implements Cache {
  /** The cache of Seawall's that answers reads of the given one, or null. */
  public static @Nullable SeawallCache serving(Cache cache) {
    if (cache instanceof SeawallCache view) {
      return view;
    }
    return cache instanceof MirroredCache mirrored ? serving(mirrored.primary()) : null;
  }

  /** The same, or else the one that mirrors it. */
  public static @Nullable SeawallCache partOf(Cache cache) {
    SeawallCache reader = serving(cache);
    return reader == null && cache instanceof MirroredCache both ? serving(both.mirror()) : reader;
  }

  /** The cache with another view in the place of Seawall's part. */
  public static Cache replacing(Cache cache, UnaryOperator<SeawallCache> change) {
    if (cache instanceof SeawallCache view) {
      return change.apply(view);
    }
    return cache instanceof MirroredCache both
        ? new MirroredCache(replacing(both.primary(), change), replacing(both.mirror(), change))
        : cache;
  }

  public SeawallCache writingWith(
      Writes other, @Nullable Function<@Nullable Object, List<String>> tags) {
    return new SeawallCache(served, lifespan, other, tags);
  }

  public SeawallCache boundTo(TenantBinding tenant) {
    return new SeawallCache(served.boundTo(tenant), lifespan, writes, tagsOf);
  }

  /** The view of a method with a lifetime of its own. */
  public SeawallCache storingFor(Duration ttl) {
    return new SeawallCache(served, served.lifespans.ofMethod(ttl), writes, tagsOf);
  }

  @Override
  public String getName() {
    return served.partition.displayName();
  }

  @Override
  public Object getNativeCache() {
    return served.guarded();
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    return read(key, plain -> wrap(served.call(it -> it.peek(plain))), () -> null);
  }

  @Override
  public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
    ValueWrapper hit = get(key);
    Object value = hit == null ? null : hit.get();
    if (value != null && type != null && !type.isInstance(value)) {
      throw new IllegalStateException(
          "The value in %s is a %s, not a %s"
              .formatted(served, value.getClass().getName(), type.getName()));
    }
    return cast(value);
  }

  @Override
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    Supplier<@Nullable Object> uncached =
        () -> {
          try {
            return loader.call();
          } catch (Exception e) {
            throw new LoadFailedException(getName(), e);
          }
        };
    try {
      return cast(read(key, plain -> served.get(plain, () -> load(plain, loader)), uncached));
    } catch (LoadRejectedException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new ValueRetrievalException(
          key, loader, e instanceof LoadFailedException ? e.getCause() : e);
    }
  }

  @Override
  public @Nullable CompletableFuture<?> retrieve(Object key) {
    return read(key, plain -> served.peekAsync(plain).thenApply(SeawallCache::wrap), () -> null);
  }

  @Override
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    return requireNonNull(
        read(
            key,
            plain ->
                FutureResults.<T>map(
                    served.getAsync(
                        plain,
                        served.mayBlockThisThread(),
                        (same, control) -> loadAsync(plain, loader, control)),
                    SeawallCache::cast),
            loader));
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    Object plain = PlainValues.of(value);
    // Without the tags that its cache's entries have, a value would outlive their eviction.
    if (!served.takes(plain) || (tagsOf == null && served.isTagged())) {
      evict(key);
      return;
    }
    List<String> tags = tagsOrEvict(key, value);
    PlainKey own = PlainKey.of(key, served);
    Set<Object> aliases = writes.isFill() ? Set.of() : aliasesOf(own, key);
    if (own == null) {
      if (aliases == null) {
        clear(false);
      }
      return;
    }
    served.recordKey(own.value());
    served.lifespans.record(own.value(), lifespan);
    if (aliases == null) {
      ActiveLoads.onWrite(new Eviction.OfCache(served)::reaches);
      writes.clearAndPut(served, own.value(), plain, tags);
      return;
    } else if (!aliases.isEmpty()) {
      evict(new Eviction.OfKeys(served, aliases), false);
    }
    ActiveLoads.onWrite(new Eviction.OfKeys(served, Set.of(own.value()))::reaches);
    writes.put(served, own.value(), plain, tags);
  }

  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    ValueWrapper present = get(key);
    return present != null ? present : read(key, plain -> offer(plain, value), () -> null);
  }

  @Override
  public void evict(Object key) {
    evictAll(Collections.singletonList(key), false);
  }

  /** Returns false, which in Spring's contract also stands for "not known". */
  @Override
  public boolean evictIfPresent(Object key) {
    evictAll(Collections.singletonList(key), true);
    return false;
  }

  @Override
  public void clear() {
    clear(false);
  }

  @Override
  public boolean invalidate() {
    clear(true);
    return false;
  }

  /** The source has been written, so a bad expression must not leave the old value. */
  private List<String> tagsOrEvict(Object key, @Nullable Object value) {
    try {
      return tagsOf == null ? List.of() : tagsOf.apply(value);
    } catch (RuntimeException e) {
      evict(key);
      throw e;
    }
  }

  private @Nullable ValueWrapper offer(Object key, @Nullable Object value) {
    Object offer = PlainValues.of(value);
    served.lifespans.record(key, lifespan);
    return served.takes(offer) && !served.isTagged()
        ? wrap(served.call(it -> it.putIfAbsent(key, offer)))
        : null;
  }

  private @Nullable Object load(Object key, Callable<?> loader) throws Throwable {
    LoadTarget target = new LoadTarget(served, lifespan, key);
    return target.complete(
        ActiveLoads.during(List.of(target), loader::call), true, LoadControl.current());
  }

  private CompletionStage<Object> loadAsync(
      Object key, Supplier<? extends CompletableFuture<?>> loader, LoadControl control)
      throws Throwable {
    LoadTarget target = new LoadTarget(served, lifespan, key);
    var result =
        (CompletableFuture<?>) requireNonNull(ActiveLoads.during(List.of(target), loader::get));
    return result.thenCompose(value -> target.completeAsync(value, true, control));
  }

  private void clear(boolean now) {
    evict(new Eviction.OfCache(served), now);
  }

  void evictAll(List<Object> keys, boolean now) {
    if (!keys.isEmpty()) {
      evict(evictionOf(keys), now);
    }
  }

  private void evict(Eviction eviction, boolean now) {
    ActiveLoads.onWrite(eviction::reaches);
    writes.evict(eviction, now);
  }

  /** What a write of Spring's keys must drop. */
  public Eviction evictionOf(List<Object> keys) {
    Set<Object> all = new HashSet<>();
    for (Object key : keys) {
      PlainKey own = PlainKey.of(key, served);
      Set<Object> aliases = aliasesOf(own, key);
      if (own == null || aliases == null) {
        return new Eviction.OfCache(served);
      }
      all.add(own.value());
      all.addAll(aliases);
    }
    return new Eviction.OfKeys(served, all);
  }

  /**
   * The other keys that a write must evict. Null if they cannot be named, so that it must clear.
   */
  private @Nullable Set<Object> aliasesOf(@Nullable PlainKey own, Object key) {
    if (own == null) {
      served.warnOfUnusableKey("A caller");
      return null;
    } else if (!own.canonical()) {
      served.warnOnce(
          ("A write clears all of %s, because keys that equal the written one may have other names."
                  + " Use a key whose equals method compares its fields as they are.")
              .formatted(served));
      return null;
    }
    return served.aliasesOf(own.value(), key);
  }

  private <T> @Nullable T read(
      Object key, Function<Object, @Nullable T> cached, Supplier<? extends @Nullable T> uncached) {
    PlainKey plain = PlainKey.of(key, served);
    if (plain != null) {
      served.recordKey(plain.value());
      return cached.apply(plain.value());
    }
    served.warnOfUnusableKey("A caller");
    return uncached.get();
  }

  private static @Nullable ValueWrapper wrap(@Nullable Lookup<Object> hit) {
    return hit == null ? null : new SimpleValueWrapper(hit.value());
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As Spring's contract has it.
  private static <T> @Nullable T cast(@Nullable Object value) {
    return (T) value;
  }
}
