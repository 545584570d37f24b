package io.seawall;

import org.jspecify.annotations.Nullable;

/**
 * A read's answer together with its standing.
 *
 * @param value the value, or null if there is no such row
 * @param origin where it came from
 * @param stale whether it is past its lifetime, stands in for a failing source, or was computed
 *     from such a value or from a fallback
 */
public record Lookup<V>(@Nullable V value, Origin origin, boolean stale) {
  /** Whether the value is the cache's fallback. */
  public boolean fallback() {
    return origin == Origin.FALLBACK;
  }

  /** Whether the key was turned away without asking Redis or the source. */
  public boolean rejected() {
    return origin == Origin.REJECTED;
  }
}
