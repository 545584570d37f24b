package io.seawall.spring.routing;

import io.seawall.Loader;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.methods.CachedMethodScanner;
import java.util.List;
import java.util.function.Predicate;

/** Makes the loader that a cache uses when there is no call, as in a warm-up. */
@FunctionalInterface
public interface LoaderFactory {
  /**
   * The loader of one cache.
   *
   * @param names matches the names in annotations that resolve to the cache
   * @param filling the methods whose results go into it
   */
  Loader<Object, Object> create(
      ServedCache cache, Predicate<String> names, List<CachedMethodScanner.BeanMethod> filling);
}
