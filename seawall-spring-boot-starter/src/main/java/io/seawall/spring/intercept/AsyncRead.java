package io.seawall.spring.intercept;

import io.seawall.LoadControl;
import io.seawall.spi.TenantBinding;
import io.seawall.spring.caching.MethodFailures;
import io.seawall.spring.support.FutureResults;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/**
 * Reads the caches for a method with an asynchronous result. A thread that may block does so until
 * the method has been called, so that the method sees its tenant. It does not wait for the result.
 */
abstract class AsyncRead {
  final CachedCall call;

  /** The caller's thread, if it blocks until the method has been called. */
  final @Nullable Thread caller;

  private final List<CacheTarget> targets;
  private boolean methodRan;
  private volatile @Nullable Object returned;

  AsyncRead(CachedCall call, List<CacheTarget> targets) {
    this.call = call;
    this.targets = targets;
    boolean blocks = false;
    for (CacheTarget target : targets) {
      blocks |= target.cache().mayBlockThisThread();
    }
    // A dispatcher's thread may be the only one that can run the method.
    caller = blocks && !call.isDispatched() ? Thread.currentThread() : null;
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
      read = FutureResults.map(get(0), this::resultOf);
      if (!call.acceptsNull(targets.get(0))) {
        read = read.thenCompose(this::confirmNull);
      }
    } catch (RuntimeException e) {
      read = CompletableFuture.failedFuture(e);
    }
    return FutureResults.hasSucceeded(read) ? read : read.exceptionallyCompose(this::recover);
  }

  /** A caller who ran the method gets the method's own result, as from any cache. */
  private @Nullable Object resultOf(@Nullable Object value) {
    Object own = returned;
    return own != null ? own : call.method.resultOf(value, targets.get(0).cache());
  }

  /** Asks the method itself, unless this caller has just run it. */
  private CompletionStage<Object> confirmNull(@Nullable Object result) {
    if (ObjectUtils.unwrapOptional(result) != null) {
      return CompletableFuture.completedFuture(result);
    }
    try {
      CompletionStage<?> own =
          methodRan
              ? CompletableFuture.completedFuture(result)
              : runUncached().whenComplete(this::recordOutcome);
      return own.thenApply(
          value -> {
            call.noteResult(targets.get(0), value);
            return value;
          });
    } catch (Throwable e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletionStage<Object> recover(Throwable failure) {
    try {
      call.recoverFrom(FutureResults.original(failure));
      Object own = returned;
      return own != null
          ? CompletableFuture.completedFuture(own)
          : runUncached().thenApply(value -> value);
    } catch (Throwable e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private CompletableFuture<Object> get(int index) {
    CacheTarget target = targets.get(index);
    TenantBinding.CheckingLoader<Object, Object> loader = (key, control) -> load(index, control);
    return target.cache().getAsync(target.key(), caller != null, loader);
  }

  private CompletionStage<Object> load(int index, LoadControl control) throws Throwable {
    boolean last = index + 1 == targets.size();
    methodRan |= last;
    CompletionStage<?> stage =
        last ? runMethod(control).whenComplete(this::recordOutcome) : get(index + 1);
    return stage.thenCompose(
        value -> call.acceptAsync(targets.get(index), value, methodRan, control));
  }

  private void recordOutcome(@Nullable Object value, @Nullable Throwable failure) {
    returned = value;
    if (failure != null) {
      MethodFailures.add(FutureResults.original(failure));
    }
  }
}
