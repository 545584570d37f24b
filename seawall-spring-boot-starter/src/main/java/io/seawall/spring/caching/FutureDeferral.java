package io.seawall.spring.caching;

import io.seawall.LoadControl;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** The read starts at the call. */
final class FutureDeferral implements AsyncReturnAdapter {
  @Override
  public Object resultOf(CachedCall call) {
    return new AsyncRead(call, call.stops) {
      @Override
      CompletionStage<?> runMethod(LoadControl control) throws Throwable {
        return (CompletionStage<?>) call.method.present(run(call, lender));
      }

      @Override
      CompletionStage<?> runUncached() throws Throwable {
        return (CompletionStage<?>) call.method.present(call.runLater());
      }
    }.start();
  }

  @Override
  public Object withWrites(Object result, DeferredWrites writes) {
    return ((CompletionStage<?>) result)
        .thenCompose(value -> writes.ended().thenApply(ended -> value));
  }

  @Override
  public ResolvableType valueType(ResolvableType returnType) {
    return returnType.getGeneric();
  }

  /** Only a background refresh leaves a thread that was lent. */
  private static @Nullable Object run(CachedCall call, @Nullable Thread lender) throws Throwable {
    if (lender == null) {
      return call.runLater();
    }
    return Thread.currentThread() == lender ? call.runInPlace() : call.runAgain();
  }
}
