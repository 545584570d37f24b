package io.seawall.spring.caching;

import io.seawall.CacheBuilder;
import java.util.Set;

/** What the application's configuration says about its caches. */
public interface CacheSetup {
  /** Applies the named cache's settings. */
  void configure(String name, CacheBuilder<Object, Object> cache);

  /** The caches that have settings of their own. */
  Set<String> configuredNames();

  /** The caches that the application says it uses, with or without annotations. */
  Set<String> declaredNames();

  /** The named cache's defences in a few words. */
  String describe(String name);
}
