package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;

import io.seawall.LoadControl;
import io.seawall.LoadFailedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Asks the caches for a method that has its result when it returns. */
final class BlockingRead {
  private final CachedCall call;
  private final List<Stop> stops;
  private final Thread caller = Thread.currentThread();

  BlockingRead(CachedCall call) {
    this.call = call;
    stops = call.stops;
  }

  @Nullable Object result() throws Throwable {
    try {
      int first = firstToAsk();
      return call.method.resultOf(lookup(first).value(), stops.get(first).cache());
    } catch (LoadFailedException e) {
      Throwable checked = requireNonNull(e.getCause());
      throw ReflectionUtils.declaresException(call.method.method, checked.getClass()) ? checked : e;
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
    Stop stop = stops.get(index);
    return stop.cache().guarded().lookup(stop.key(), key -> load(index));
  }

  private @Nullable Object load(int index) throws Throwable {
    LoadControl control = LoadControl.current();
    Stop stop = stops.get(index);
    if (index + 1 < stops.size()) {
      Lookup<Object> next = lookup(index + 1);
      return call.accept(stop, next.value(), next.origin() == Origin.SOURCE, control);
    }
    // Only a background refresh leaves the caller's thread.
    Object returned = Thread.currentThread() == caller ? call.runInPlace() : call.runAgain();
    return call.accept(stop, returned, true, control);
  }
}
