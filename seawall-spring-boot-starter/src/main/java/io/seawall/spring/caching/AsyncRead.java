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
abstract class AsyncRead {
  final CachedCall call;

  /** The thread that stays for the method's sake, if any. */
  final @Nullable Thread lender;

  private final List<CacheTarget> stops;
  private boolean methodRan;
  private volatile @Nullable Object returned;

  AsyncRead(CachedCall call, List<CacheTarget> stops) {
    this.call = call;
    this.stops = stops;
    boolean stays = false;
    for (CacheTarget stop : stops) {
      stays |= stop.cache().borrowsThisThread();
    }
    lender = stays ? Thread.currentThread() : null;
  }

  /** Runs the method, and gets the value out of what it returns. */
  abstract CompletionStage<?> runMethod(LoadControl control) throws Throwable;

  /** The same outside any load. */
  abstract CompletionStage<?> runUncached() throws Throwable;

  /** The value in the form that the method's future or publisher holds it. */
  final CompletableFuture<?> start() {
    CompletableFuture<Object> read;
    try {
      call.checkKeys();
      read = Results.map(get(0), this::resultOf);
    } catch (RuntimeException e) {
      read = CompletableFuture.failedFuture(e);
    }
    return Results.isAtHand(read) ? read : read.exceptionallyCompose(this::recover);
  }

  /** A caller who ran the method gets the method's own result, as from any cache. */
  private @Nullable Object resultOf(@Nullable Object value) {
    Object own = returned;
    return own != null ? own : call.method.resultOf(value, stops.get(0).cache());
  }

  private CompletionStage<Object> recover(Throwable failure) {
    try {
      call.recoverFrom(Results.original(failure));
      Object own = returned;
      return own != null
          ? CompletableFuture.completedFuture(own)
          : runUncached().thenApply(value -> value);
    } catch (Throwable e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Object> get(int index) {
    CacheTarget stop = stops.get(index);
    return stop.cache()
        .getLater(stop.key(), lender != null, (key, control) -> load(index, control));
  }

  private CompletionStage<Object> load(int index, LoadControl control) throws Throwable {
    boolean last = index + 1 == stops.size();
    methodRan |= last;
    CompletionStage<?> stage = last ? runMethod(control).whenComplete(this::note) : get(index + 1);
    return stage.thenApply(value -> call.accept(stops.get(index), value, methodRan, control));
  }

  private void note(@Nullable Object value, @Nullable Throwable failure) {
    returned = value;
    if (failure != null) {
      MethodFailures.add(Results.original(failure));
    }
  }
}
