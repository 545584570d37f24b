package io.seawall.spring.intercept;

import io.seawall.LoadControl;
import io.seawall.spi.WriteIntent;
import io.seawall.spring.caching.AsyncWrites;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The read starts at the call. */
final class FutureReturnAdapter implements AsyncReturnAdapter {
  @Override
  public Object resultOf(CachedCall call) {
    return new AsyncRead(call, call.targets) {
      @Override
      CompletionStage<?> runMethod(LoadControl control) throws Throwable {
        return (CompletionStage<?>) call.method.requireResult(run(call, caller));
      }

      @Override
      CompletionStage<?> runUncached() throws Throwable {
        return (CompletionStage<?>) call.method.requireResult(call.runLater());
      }
    }.start();
  }

  @Override
  public boolean startsAtSubscription() {
    return false;
  }

  /** The caller gets a stage of its own, since one that it has cancelled would close nothing. */
  @Override
  public Object withWrites(Object result, AsyncWrites writes, WriteIntent intent) {
    return ((CompletionStage<?>) result)
        .thenCompose(value -> writes.ended().thenApply(ended -> value))
        .whenComplete((value, failure) -> intent.close())
        .thenApply(value -> value);
  }

  /** If the caller blocks, only a background refresh runs on another thread. */
  private static @Nullable Object run(CachedCall call, @Nullable Thread caller) throws Throwable {
    if (caller == null) {
      return call.runLater();
    }
    return Thread.currentThread() == caller ? call.runInPlace() : call.runAgain();
  }
}
