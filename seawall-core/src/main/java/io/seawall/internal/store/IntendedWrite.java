package io.seawall.internal.store;

import io.seawall.internal.entry.CacheKey;
import org.jspecify.annotations.Nullable;

/**
 * An invalidation that any node can make, even one that does not have the cache.
 *
 * @param key null for the whole cache
 */
public record IntendedWrite(long cacheId, long sourceLag, @Nullable CacheKey key) {}
