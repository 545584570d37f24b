package io.seawall.spi;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a framework that builds a cache knows about it, and the cache cannot find out. */
public interface CacheIntegration {
  /** For a cache that is built by hand. */
  CacheIntegration NONE = new CacheIntegration() {};

  /** Who fills the cache, for the log; or null. */
  default @Nullable String filledBy() {
    return null;
  }

  /** Finds the application's classes. Null leaves that to the threads' context class loaders. */
  default @Nullable ClassLoader classLoader() {
    return null;
  }

  /** Whether to take keys of up to 8 MiB, since the application was not written for a limit. */
  default boolean takesLargeKeys() {
    return false;
  }

  /**
   * False if the cache belongs to one tenant, whom a background thread lacks. It then gets no
   * filter and no warm-up. Asked only of a cache that would have one.
   */
  default boolean allowsBackgroundScans() {
    return true;
  }

  /** Why a copy would not do for this value, so that it must be kept by reference; or null. */
  default @Nullable String whyNoCopy(Object value) {
    return null;
  }

  /** A further limit on the life of an entry that is stored now, or null. */
  default @Nullable Duration longestLife(Object key, @Nullable Object value) {
    return null;
  }
}
