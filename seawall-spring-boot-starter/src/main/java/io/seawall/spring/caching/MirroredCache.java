package io.seawall.spring.caching;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;

/**
 * Reads and writes one cache, and evicts what it writes from another. While a fleet moves between
 * two providers, neither then keeps a value that a node on the other has changed.
 */
public record MirroredCache(Cache primary, Cache mirror) implements Cache {
  @Override
  public String getName() {
    return primary.getName();
  }

  @Override
  public Object getNativeCache() {
    return primary.getNativeCache();
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    return primary.get(key);
  }

  @Override
  public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
    return primary.get(key, type);
  }

  @Override
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    return primary.get(key, loader);
  }

  @Override
  public @Nullable CompletableFuture<?> retrieve(Object key) {
    return primary.retrieve(key);
  }

  @Override
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    return primary.retrieve(key, loader);
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    primary.put(key, value);
    mirror.evict(key);
  }

  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    return primary.putIfAbsent(key, value);
  }

  @Override
  public void evict(Object key) {
    primary.evict(key);
    mirror.evict(key);
  }

  @Override
  public boolean evictIfPresent(Object key) {
    boolean present = primary.evictIfPresent(key);
    mirror.evictIfPresent(key);
    return present;
  }

  @Override
  public void clear() {
    primary.clear();
    mirror.clear();
  }

  @Override
  public boolean invalidate() {
    boolean present = primary.invalidate();
    mirror.invalidate();
    return present;
  }
}
