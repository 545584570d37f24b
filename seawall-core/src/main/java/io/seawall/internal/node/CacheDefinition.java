package io.seawall.internal.node;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.DependencyRules;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.internal.warmup.Readiness;

/** All that the user has said about one cache. */
public record CacheDefinition<K, V>(
    CacheSettings<K, V> settings,
    KeyCodec<K> keys,
    ValueSerializer<V> values,
    BatchLoader<K, V> loader,
    DependencyRules<K, V> dependencies,
    Readiness<K, V> readiness) {}
