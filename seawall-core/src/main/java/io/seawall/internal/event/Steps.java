package io.seawall.internal.event;

import io.seawall.spi.StepInterceptor;
import io.seawall.spi.StepInterceptor.Step;
import java.util.concurrent.CompletionStage;

/** The node's {@link StepInterceptor}, for one cache. */
public record Steps(String cache, boolean hasRedis, StepInterceptor interceptor) {
  /** Call it on the thread on which a read or a write begins. */
  @SuppressWarnings("ReferenceEquality")
  public Steps forCurrentThread() {
    StepInterceptor bound = interceptor.forCurrentThread();
    return bound == interceptor ? this : new Steps(cache, hasRedis, bound);
  }

  public <S extends CompletionStage<?>, E extends Throwable> S run(
      Step step, StepInterceptor.Action<S, E> action) throws E {
    return interceptor.around(step, cache, action);
  }

  /** The same for a step that does nothing on a node without Redis. */
  public <S extends CompletionStage<?>> S onRedis(
      Step step, StepInterceptor.Action<S, RuntimeException> action) {
    return hasRedis ? run(step, action) : action.start();
  }
}
