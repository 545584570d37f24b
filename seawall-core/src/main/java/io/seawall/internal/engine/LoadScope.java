package io.seawall.internal.engine;

import io.seawall.internal.model.CacheKey;
import io.seawall.internal.source.SourceGuard;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A running loader, as the caches that it reads from see it. */
final class LoadScope {
  private static final ThreadLocal<@Nullable LoadScope> CURRENT = new ThreadLocal<>();

  private final @Nullable LoadScope parent;
  private final SourceGuard guard;
  private final Set<CacheKey> keys;
  private volatile boolean running;
  private volatile boolean tainted;

  LoadScope(@Nullable LoadScope parent, SourceGuard guard, List<CacheKey> keys) {
    this.parent = parent;
    this.guard = guard;
    this.keys = Set.copyOf(keys);
  }

  static @Nullable LoadScope current() {
    return CURRENT.get();
  }

  <K, V> List<@Nullable V> run(BatchLoader<K, V> loader, List<K> batch) throws Throwable {
    LoadScope outer = CURRENT.get();
    CURRENT.set(this);
    running = true;
    try {
      return loader.query().run(batch);
    } finally {
      running = false;
      CURRENT.set(outer);
    }
  }

  boolean holdsPermitOf(SourceGuard source) {
    return running && (guard == source || (parent != null && parent.holdsPermitOf(source)));
  }

  boolean isLoading(CacheKey key) {
    return running && (keys.contains(key) || (parent != null && parent.isLoading(key)));
  }

  /** The loader was handed a stale value or a fallback, so its result must not be stored. */
  void taint() {
    tainted = true;
  }

  boolean isTainted() {
    return tainted;
  }
}
