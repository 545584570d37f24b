package io.seawall.spring.routing;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Loader;
import io.seawall.spring.replaced.Lifespan;
import java.time.Duration;
import java.util.Set;
import java.util.function.Predicate;

/** What the application's configuration says about its caches. */
public interface CacheSetup {
  /**
   * Applies the named cache's settings and builds it, with its own bulk loader if it has one.
   *
   * @param old the lifetime in the cache that it replaces
   * @param perRoute whether each entry will be limited by a {@link #lifespanOf}, which may be
   *     longer than this one
   * @param longestMethodTtl the cache must allow for this, since a method asks for it
   */
  GuardedCache<Object, Object> build(
      String name,
      Lifespan old,
      boolean perRoute,
      Duration longestMethodTtl,
      CacheBuilder<Object, Object> cache,
      Loader<Object, Object> otherwise);

  /**
   * The name whose settings apply: the requested one, or else another that means the same cache.
   */
  String settingsName(String requested, Predicate<String> sameCache);

  /** How long the named cache's entries live, given the lifetime in the cache that it replaces. */
  Lifespan lifespanOf(String name, Lifespan old);

  /** Whether any setting of Seawall's says how long the named cache's entries live. */
  boolean hasTtl(String name);

  /** Whether the named cache keeps null, given whether the one that it replaces did. */
  boolean cachesNulls(String name, boolean before);

  boolean isCustomized(String name);

  boolean isSharedByTenants(String name);

  /** The class of keys that the named cache's key check, filter and fallback were written for. */
  Class<?> keyClass(String name);

  /** Whether the named cache's methods need nothing from their callers' threads. */
  boolean loadsOnAnyThread(String name);

  /** The caches that have settings of their own. */
  Set<String> configuredNames();

  /** The caches that the application says it uses, with or without annotations. */
  Set<String> declaredNames();

  /** The named cache's defences in a few words. */
  String describe(String name, Lifespan old);
}
