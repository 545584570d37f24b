package io.seawall.internal.entry;

import org.jspecify.annotations.Nullable;

/**
 * A caller's key, with its names in both tiers.
 *
 * @param name its name in the shared store
 * @param identity its name in the local tier
 */
public record KeyRef<K>(K key, CacheKey name, Object identity) {
  public @Nullable String tenant() {
    return identity instanceof TenantKey key ? key.tenant() : null;
  }

  public long fingerprint() {
    return name.fingerprint();
  }
}
