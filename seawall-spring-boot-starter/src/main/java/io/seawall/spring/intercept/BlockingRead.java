package io.seawall.spring.intercept;

import io.seawall.LoadControl;
import io.seawall.Lookup;
import io.seawall.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the caches for a synchronous method. */
final class BlockingRead {
  private final CachedCall call;
  private final List<CacheTarget> targets;
  private final Thread caller = Thread.currentThread();
  private boolean methodReturned;
  private @Nullable Object returned;

  BlockingRead(CachedCall call) {
    this.call = call;
    targets = call.targets;
  }

  /** A caller who ran the method gets the method's own result, as from any cache. */
  @Nullable Object result() throws Throwable {
    try {
      call.checkKeys();
      int first = firstToAsk();
      CacheTarget target = targets.get(first);
      Lookup<Object> found = lookup(first);
      if (methodReturned) {
        call.noteResult(target, returned);
        return returned;
      } else if (found.value() != null || !isFromLoad(found) || call.acceptsNull(target)) {
        return call.method.resultOf(found.value(), target.cache());
      }
      returned = call.runInPlace();
      call.noteResult(target, returned);
      return returned;
    } catch (RuntimeException e) {
      call.recoverFrom(e);
      return methodReturned ? returned : call.runInPlace();
    }
  }

  /** A hit in a later cache must not cost a permit and a lease in an earlier one. */
  private int firstToAsk() {
    for (int i = 0; targets.size() > 1 && i < targets.size(); i++) {
      if (targets.get(i).cache().guarded().peek(targets.get(i).key()) != null) {
        return i;
      }
    }
    return 0;
  }

  private Lookup<Object> lookup(int index) {
    CacheTarget target = targets.get(index);
    return target.cache().guarded().lookup(target.key(), key -> load(index));
  }

  private @Nullable Object load(int index) throws Throwable {
    LoadControl control = LoadControl.current();
    CacheTarget target = targets.get(index);
    if (index + 1 < targets.size()) {
      Lookup<Object> next = lookup(index + 1);
      return call.accept(target, next.value(), next.origin() == Origin.SOURCE, control);
    }
    if (Thread.currentThread() != caller) {
      // Only a background refresh leaves the caller's thread.
      return call.accept(target, call.runAgain(), true, control);
    }
    returned = call.runInPlace();
    methodReturned = true;
    return call.accept(target, returned, true, control);
  }

  private static boolean isFromLoad(Lookup<?> found) {
    return found.origin() != Origin.REJECTED && found.origin() != Origin.FALLBACK;
  }
}
