package io.seawall.spring;

import io.seawall.BulkLoader;
import io.seawall.CacheBuilder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bean that gives one cache what properties cannot: a key check, a filter, a fallback, a warm-up
 * or a codec. It is applied after the properties.
 *
 * @param cacheName the name in the annotations
 * @param settings changes the cache's settings, and must not call {@code build}
 * @param bulkLoader loads for {@code getAll} and the warm-up, or null to call the method for each
 *     key
 * @param batchSize the most keys for one call of that loader
 * @param <K> the type of the keys, which is {@link CompositeKey} for a key with several parts. A
 *     method that reads the cache with another type of key fails.
 * @param <V> the type of the values, without any {@code Optional}, future or {@code Mono}
 */
public record SeawallCacheCustomizer<K, V>(
    String cacheName,
    Consumer<CacheBuilder<K, V>> settings,
    @Nullable BulkLoader<K, ? extends V> bulkLoader,
    int batchSize) {

  /** Without a bulk loader. */
  public SeawallCacheCustomizer(String cacheName, Consumer<CacheBuilder<K, V>> settings) {
    this(cacheName, settings, null, 1);
  }
}
