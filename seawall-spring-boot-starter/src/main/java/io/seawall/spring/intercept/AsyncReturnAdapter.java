package io.seawall.spring.intercept;

import io.seawall.spring.caching.AsyncWrites;

/** Adapts reads and writes to an asynchronous return type: a future or a reactive type. */
interface AsyncReturnAdapter {
  /** What to return in the method's place. */
  Object resultOf(CachedCall call);

  /** What to return for a call in which Spring makes the given writes. */
  Object withWrites(Object result, AsyncWrites writes);
}
