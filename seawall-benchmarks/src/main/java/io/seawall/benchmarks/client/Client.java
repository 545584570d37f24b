package io.seawall.benchmarks.client;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A read-through cache of products. A write returns when Redis has acknowledged it. Calls with a
 * default that throws are those that only some contenders are entered for.
 */
public interface Client {
  /** The key's row, loaded on a miss, or null if it has none. */
  @Nullable Product get(String key);

  /** Like {@link #get}, by the call that also tells how the read went, if there is one. */
  default @Nullable Product lookup(String key) {
    return get(key);
  }

  /** The row of a key that is cached. */
  default CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    throw new UnsupportedOperationException("getAsync");
  }

  /** The rows of keys that are cached, in any order. */
  default Collection<Product> getAll(Set<String> keys) {
    throw new UnsupportedOperationException("getAll");
  }

  default void put(String key, Product value) {
    throw new UnsupportedOperationException("put");
  }

  default void invalidate(String key) {
    throw new UnsupportedOperationException("invalidate");
  }

  /** Changes the key's row, and drops its entry. Without a real source the change is nothing. */
  default void write(String key) {
    invalidate(key);
  }

  default Blobs blobs() {
    throw new UnsupportedOperationException("blobs");
  }

  /** Caches the keys' rows by the quickest way. It is never timed. */
  default void fill(List<String> keys) {
    keys.forEach(this::get);
  }

  /** What the JVM that holds the cache has done. That is this one, but for a separate service. */
  default Gauges gauges(Database database) {
    return Gauges.ofThisJvm(database.queries());
  }
}
