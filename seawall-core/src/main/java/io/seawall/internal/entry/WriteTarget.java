package io.seawall.internal.entry;

import org.jspecify.annotations.Nullable;

/**
 * One key of a cache, or the whole cache, in a form that any node can use, even one that does not
 * have the cache. A tag is a key of the node's cache of tags.
 *
 * @param key null for the whole cache
 */
public record WriteTarget(long cacheId, long sourceLag, @Nullable CacheKey key) {
  /** Its name in the change log. */
  public long id() {
    return key == null ? cacheId : key.fingerprint();
  }
}
