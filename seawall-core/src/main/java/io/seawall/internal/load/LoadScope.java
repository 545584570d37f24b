package io.seawall.internal.load;

import io.seawall.internal.concurrent.CurrentLoad;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.source.FailureClassifier;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.SourceGuard;
import io.seawall.spi.IntegratedLoad;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running loader, as the caches that it reads from see it. */
public final class LoadScope implements IntegratedLoad {

  /** Code that belongs to a load. */
  @FunctionalInterface
  interface Part<T extends @Nullable Object, E extends Throwable> {
    T run() throws E;
  }

  /** What is known of the loader's run. */
  private static final class Run {
    final Set<String> tags = ConcurrentHashMap.newKeySet(0);

    /** Null unless its cache depends on reads. */
    @Nullable Set<WriteTarget> reads;

    volatile boolean ended;
    volatile boolean stale;
    volatile boolean doNotStore;
    volatile boolean uncommitted;
    volatile @Nullable Set<Object> notToStore;
    volatile @Nullable Map<Object, Collection<String>> tagsByKey;
    volatile @Nullable Throwable nestedFailure;
  }

  private final @Nullable LoadScope parent;
  private final SourceGuard guard;
  private final Permit permit;
  private final Run run;

  /** The keys that this load and those around it are waiting to fill. */
  private final Predicate<CacheKey> loading;

  LoadScope(
      @Nullable LoadScope parent,
      SourceGuard guard,
      Permit permit,
      List<CacheKey> keys,
      boolean dependsOnReads) {
    this.parent = parent;
    this.guard = guard;
    this.permit = permit;
    run = new Run();
    run.reads = dependsOnReads ? ConcurrentHashMap.newKeySet() : null;
    Collection<CacheKey> own = keys.size() == 1 ? keys : Set.copyOf(keys);
    loading = key -> own.contains(key) || (parent != null && parent.isLoading(key));
  }

  /** The same load, with no key forbidden. */
  private LoadScope(LoadScope load) {
    parent = load.parent;
    guard = load.guard;
    permit = load.permit;
    run = load.run;
    loading = key -> false;
  }

  public static @Nullable LoadScope current() {
    return CurrentLoad.get(LoadScope.class);
  }

  @Override
  public void doNotStore() {
    run.doNotStore = true;
  }

  @Override
  public void doNotStore(Object key) {
    Set<Object> keys = Objects.requireNonNullElseGet(run.notToStore, ConcurrentHashMap::newKeySet);
    keys.add(key);
    run.notToStore = keys;
  }

  @Override
  public <T extends @Nullable Object> T within(Supplier<T> reads) {
    return enter(reads::get);
  }

  <T extends @Nullable Object, E extends Throwable> T enter(Part<T, E> part) throws E {
    LoadScope outer = current();
    CurrentLoad.set(this);
    try {
      return part.run();
    } finally {
      CurrentLoad.set(outer);
    }
  }

  /**
   * What runs on the returned executor counts as a part of this load. It may ask for the load's own
   * key all the same, because it may be unrelated code that shares a future with the loader.
   */
  public Executor extendTo(Executor thread) {
    LoadScope lenient = new LoadScope(this);
    return task ->
        thread.execute(
            () ->
                lenient.within(
                    () -> {
                      task.run();
                      return null;
                    }));
  }

  @Override
  public void tag(String tag) {
    run.tags.add(Objects.requireNonNull(tag, "A tag must not be null"));
  }

  @Override
  public void tag(Object key, Collection<String> tags) {
    Map<Object, Collection<String>> byKey =
        Objects.requireNonNullElseGet(run.tagsByKey, ConcurrentHashMap::new);
    byKey.put(key, tags);
    run.tagsByKey = byKey;
  }

  public boolean dependsOnReads() {
    return run.reads != null && !run.ended;
  }

  /** One more than the limit is enough to keep the result from being stored. */
  public void onRead(List<WriteTarget> targets) {
    if (run.reads != null && !run.ended && run.reads.size() <= Dependencies.LIMIT) {
      run.reads.addAll(targets);
    }
  }

  Collection<String> tagsOf(Object key) {
    Map<Object, Collection<String>> byKey = run.tagsByKey;
    Collection<String> own = byKey == null ? null : byKey.get(key);
    return own == null ? run.tags : Stream.concat(run.tags.stream(), own.stream()).toList();
  }

  Collection<WriteTarget> reads() {
    return Objects.requireNonNullElse(run.reads, Set.of());
  }

  void end() {
    run.ended = true;
  }

  /** The permit of the innermost load of this source that the loader runs in, if any. */
  @Nullable Permit permitOf(SourceGuard source) {
    if (run.ended) {
      return null;
    }
    return guard == source ? permit : parent == null ? null : parent.permitOf(source);
  }

  /**
   * Another cache could not answer this loader. Its load has already counted for its own circuit
   * breaker.
   */
  public void onNestedFailure(Throwable failure) {
    run.nestedFailure = failure;
  }

  boolean isFromNestedRead(Throwable failure) {
    return FailureClassifier.anyCause(failure, cause -> cause.equals(run.nestedFailure));
  }

  boolean isLoading(CacheKey key) {
    return !run.ended && loading.test(key);
  }

  /** The loader was given a stale value or a fallback, so its own result is no better. */
  public void markStale() {
    run.stale = true;
  }

  boolean isStale() {
    return run.stale;
  }

  /** The loader was given a write that is not committed, and so were the loaders around it. */
  public void keepPrivate() {
    run.uncommitted = true;
    if (parent != null) {
      parent.keepPrivate();
    }
  }

  boolean isPrivate() {
    return run.uncommitted;
  }

  @Override
  public boolean mayStore() {
    return !run.stale && !run.doNotStore && !run.uncommitted;
  }

  boolean mayStore(Object key) {
    Set<Object> excluded = run.notToStore;
    return mayStore() && (excluded == null || !excluded.contains(key));
  }
}
