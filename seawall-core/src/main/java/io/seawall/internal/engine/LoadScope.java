package io.seawall.internal.engine;

import io.seawall.LoadControl;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.source.Failures;
import io.seawall.internal.source.Permit;
import io.seawall.internal.source.SourceGuard;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running loader, as the caches that it reads from see it. */
public final class LoadScope implements LoadControl {
  private static final ThreadLocal<@Nullable LoadScope> CURRENT = new ThreadLocal<>();

  /** Code that belongs to a load. */
  @FunctionalInterface
  interface Part<T extends @Nullable Object, E extends Throwable> {
    T run() throws E;
  }

  private final @Nullable LoadScope parent;
  private final SourceGuard guard;
  private final Permit permit;
  private final Collection<CacheKey> keys;
  private volatile boolean running = true;
  private volatile boolean tainted;
  private volatile boolean vetoed;
  private volatile boolean uncommitted;
  private volatile @Nullable Throwable handedFailure;

  LoadScope(@Nullable LoadScope parent, SourceGuard guard, Permit permit, List<CacheKey> keys) {
    this.permit = permit;
    this.parent = parent;
    this.guard = guard;
    this.keys = keys.size() == 1 ? keys : Set.copyOf(keys);
  }

  public static @Nullable LoadScope current() {
    return CURRENT.get();
  }

  @Override
  public void doNotStore() {
    vetoed = true;
  }

  @Override
  public <T extends @Nullable Object> T within(Supplier<T> reads) {
    return run(reads::get);
  }

  <T extends @Nullable Object, E extends Throwable> T run(Part<T, E> part) throws E {
    LoadScope outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return part.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  /** What runs on the returned executor is a part of this load. */
  Executor extendTo(Executor thread) {
    return task ->
        thread.execute(
            () ->
                within(
                    () -> {
                      task.run();
                      return null;
                    }));
  }

  void end() {
    running = false;
  }

  /** The permit of the innermost load of this source that the loader runs in, if any. */
  @Nullable Permit permitOf(SourceGuard source) {
    if (!running) {
      return null;
    }
    return guard == source ? permit : parent == null ? null : parent.permitOf(source);
  }

  /** Another cache could not answer this loader. Its own load has told its own breaker. */
  void noteHandedFailure(Throwable failure) {
    handedFailure = failure;
  }

  boolean passedOn(Throwable failure) {
    return Failures.anyCause(failure, cause -> cause.equals(handedFailure));
  }

  boolean isLoading(CacheKey key) {
    return running && (keys.contains(key) || (parent != null && parent.isLoading(key)));
  }

  /** The loader was handed a stale value or a fallback, so its own result is no better. */
  void taint() {
    tainted = true;
  }

  boolean isTainted() {
    return tainted;
  }

  /** The loader was handed a write that is not committed, and so were the loaders around it. */
  void keepPrivate() {
    uncommitted = true;
    if (parent != null) {
      parent.keepPrivate();
    }
  }

  boolean isPrivate() {
    return uncommitted;
  }

  boolean forbidsStoring() {
    return tainted || vetoed || uncommitted;
  }
}
