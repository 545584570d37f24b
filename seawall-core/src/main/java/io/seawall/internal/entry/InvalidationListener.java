package io.seawall.internal.entry;

/** Receives the invalidations of one cache, on any thread. */
@FunctionalInterface
public interface InvalidationListener {
  void onInvalidation(Invalidation invalidation);
}
