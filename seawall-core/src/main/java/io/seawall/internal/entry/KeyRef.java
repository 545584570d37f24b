package io.seawall.internal.entry;

/**
 * A caller's key, with its names in both tiers.
 *
 * @param name its name in the shared store
 * @param identity its name in the local tier
 */
public record KeyRef<K>(K key, CacheKey name, Object identity) {
  public long fingerprint() {
    return name.fingerprint();
  }
}
