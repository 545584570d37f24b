package io.seawall.spring.intercept;

import io.seawall.spi.WriteIntent;
import io.seawall.spring.caching.AsyncWrites;

/** Adapts reads and writes to an asynchronous return type: a future or a reactive type. */
interface AsyncReturnAdapter {
  /** What to return in the method's place. */
  Object resultOf(CachedCall call);

  /** Whether the work begins at each subscription, and not at the call. */
  boolean startsAtSubscription();

  /**
   * What to return for a call in which Spring makes the given writes.
   *
   * @param intent what was opened at the call, to be closed after the writes
   */
  Object withWrites(Object result, AsyncWrites writes, WriteIntent intent);
}
