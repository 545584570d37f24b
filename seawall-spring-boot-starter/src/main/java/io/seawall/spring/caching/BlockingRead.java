package io.seawall.spring.caching;

import io.seawall.LoadControl;
import io.seawall.Lookup;
import io.seawall.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the caches for a method that has its result when it returns. */
final class BlockingRead {
  private final CachedCall call;
  private final List<CacheTarget> stops;
  private final Thread caller = Thread.currentThread();
  private boolean methodReturned;
  private @Nullable Object returned;

  BlockingRead(CachedCall call) {
    this.call = call;
    stops = call.stops;
  }

  /** A caller who ran the method gets the method's own result, as from any cache. */
  @Nullable Object result() throws Throwable {
    try {
      call.checkKeys();
      int first = firstToAsk();
      Object value = lookup(first).value();
      return methodReturned ? returned : call.method.resultOf(value, stops.get(first).cache());
    } catch (RuntimeException e) {
      call.recoverFrom(e);
      return methodReturned ? returned : call.runInPlace();
    }
  }

  /** A hit in a later cache must not cost a permit and a lease in an earlier one. */
  private int firstToAsk() {
    for (int i = 0; stops.size() > 1 && i < stops.size(); i++) {
      if (stops.get(i).cache().guarded().peek(stops.get(i).key()) != null) {
        return i;
      }
    }
    return 0;
  }

  private Lookup<Object> lookup(int index) {
    CacheTarget stop = stops.get(index);
    return stop.cache().guarded().lookup(stop.key(), key -> load(index));
  }

  private @Nullable Object load(int index) throws Throwable {
    LoadControl control = LoadControl.current();
    CacheTarget stop = stops.get(index);
    if (index + 1 < stops.size()) {
      Lookup<Object> next = lookup(index + 1);
      return call.accept(stop, next.value(), next.origin() == Origin.SOURCE, control);
    }
    if (Thread.currentThread() != caller) {
      // Only a background refresh leaves the caller's thread.
      return call.accept(stop, call.runAgain(), true, control);
    }
    returned = call.runInPlace();
    methodReturned = true;
    return call.accept(stop, returned, true, control);
  }
}
