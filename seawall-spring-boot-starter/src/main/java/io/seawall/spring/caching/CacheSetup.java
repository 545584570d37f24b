package io.seawall.spring.caching;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Loader;
import java.util.Set;

/** What the application's configuration says about its caches. */
public interface CacheSetup {
  /** Applies the named cache's settings and builds it, with its own bulk loader if it has one. */
  GuardedCache<Object, Object> build(
      String name, CacheBuilder<Object, Object> cache, Loader<Object, Object> otherwise);

  /** The class of keys that the named cache's key check, filter and fallback were written for. */
  Class<?> keyClass(String name);

  /** Whether the named cache's methods need nothing from their callers' threads. */
  boolean loadsOnAnyThread(String name);

  /** The caches that have settings of their own. */
  Set<String> configuredNames();

  /** The caches that the application says it uses, with or without annotations. */
  Set<String> declaredNames();

  /** The named cache's defences in a few words. */
  String describe(String name);
}
