package io.seawall.spring.caching;

import io.seawall.LoadControl;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Asks the caches for a method whose result comes later. A thread that may block stays until the
 * method has been called, so that the method sees its tenant. It does not wait for the result.
 */
abstract class DeferredRead {
  final CachedCall call;

  /** The thread that stays for the method's sake, if any. */
  final @Nullable Thread lender;

  private final List<Stop> stops;
  private boolean methodRan;

  DeferredRead(CachedCall call, List<Stop> stops) {
    this.call = call;
    this.stops = stops;
    boolean stays = false;
    for (Stop stop : stops) {
      stays |= stop.cache().borrowsThisThread();
    }
    lender = stays ? Thread.currentThread() : null;
  }

  /** Runs the method, and gets the value out of what it returns. */
  abstract CompletionStage<?> runMethod(LoadControl control) throws Throwable;

  /** The value in the form that the method's future or publisher holds it. */
  final CompletableFuture<?> start() {
    SeawallCache first = stops.get(0).cache();
    return Results.map(get(0), value -> call.method.resultOf(value, first));
  }

  private CompletableFuture<Object> get(int index) {
    Stop stop = stops.get(index);
    return stop.cache()
        .getLater(stop.key(), lender != null, (key, control) -> load(index, control));
  }

  private CompletionStage<Object> load(int index, LoadControl control) throws Throwable {
    boolean last = index + 1 == stops.size();
    methodRan |= last;
    return (last ? runMethod(control) : get(index + 1))
        .thenApply(value -> call.accept(stops.get(index), value, methodRan, control));
  }
}
