package io.seawall.spring;

import io.seawall.CacheBuilder;
import java.util.function.Consumer;

/**
 * A bean that gives one cache what properties cannot: a key check, a filter, a fallback, a warm-up
 * or a codec. It is applied after the properties.
 *
 * @param cacheName the name in the annotations
 * @param settings changes the cache's settings, and must not call {@code build}
 * @param <K> the type of the keys, which is {@link CompositeKey} for a key with several parts
 * @param <V> the type of the values, without any {@code Optional}, future or {@code Mono}
 */
public record SeawallCacheCustomizer<K, V>(
    String cacheName, Consumer<CacheBuilder<K, V>> settings) {}
