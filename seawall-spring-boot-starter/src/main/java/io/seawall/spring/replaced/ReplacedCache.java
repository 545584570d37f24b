package io.seawall.spring.replaced;

import org.jspecify.annotations.Nullable;

/**
 * What another provider's cache does that callers may depend on.
 *
 * @param lifespan null if it cannot be read
 */
public record ReplacedCache(Storage storage, @Nullable Lifespan lifespan, boolean cachesNulls) {
  /** Where a cache keeps its entries, which decides what tells it from other caches. */
  public enum Storage {
    /** In Redis, under a prefix that is the same for every caller. */
    REDIS,
    /** In Redis, under a prefix that the application computes, perhaps from the tenant. */
    REDIS_BY_CALLER,
    /** In Redis, under keys that the application's converters make, perhaps from the tenant. */
    REDIS_CUSTOM_KEYS,
    /** In the cache object, which its manager knows by name. */
    MEMORY,
    /** In a way that may keep tenants apart unseen. */
    UNKNOWN,
    /** Nowhere, or it loads its own entries. Seawall cannot take its place. */
    IRREPLACEABLE
  }

  public boolean isInRedis() {
    return storage == Storage.REDIS
        || storage == Storage.REDIS_BY_CALLER
        || storage == Storage.REDIS_CUSTOM_KEYS;
  }

  /** Whether it may keep tenants apart in a way that cannot be read from it. */
  public boolean mayHideTenant() {
    return storage == Storage.UNKNOWN || storage == Storage.REDIS_CUSTOM_KEYS;
  }

  /** Whether its key prefix has to be computed for each caller. */
  public boolean mayComputePrefix() {
    return isInRedis() && storage != Storage.REDIS;
  }
}
