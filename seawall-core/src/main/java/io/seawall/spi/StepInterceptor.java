package io.seawall.spi;

import java.util.concurrent.CompletionStage;

/** Stands around the steps of a cache that can take time. A local hit has none. */
public interface StepInterceptor {
  /** Does nothing, and costs nothing. */
  StepInterceptor NONE =
      new StepInterceptor() {
        @Override
        public <S extends CompletionStage<?>, E extends Throwable> S around(
            Step step, String cache, Action<S, E> action) throws E {
          return action.start();
        }
      };

  /** What a caller may have to wait for. */
  enum Step {
    /** One call of a loader. */
    LOAD,
    WAIT_FOR_PERMIT,
    /** For another caller's load, on this node or another. */
    WAIT_FOR_LOAD,
    REDIS_READ,
    REDIS_CLAIM,
    REDIS_FILL,
    REDIS_WRITE
  }

  /** The step itself. */
  @FunctionalInterface
  interface Action<S extends CompletionStage<?>, E extends Throwable> {
    /** Starts the step, which ends when the stage completes. */
    S start() throws E;
  }

  /** Starts the action and returns its stage. Only a {@link Step#LOAD} may be failed instead. */
  <S extends CompletionStage<?>, E extends Throwable> S around(
      Step step, String cache, Action<S, E> action) throws E;

  /** The interceptor for a read or a write that starts on this thread, and may go on on others. */
  default StepInterceptor forCurrentThread() {
    return this;
  }

  /** This one, with another inside it. */
  default StepInterceptor andThen(StepInterceptor inner) {
    StepInterceptor outer = this;
    return new StepInterceptor() {
      @Override
      public <S extends CompletionStage<?>, E extends Throwable> S around(
          Step step, String cache, Action<S, E> action) throws E {
        return outer.around(step, cache, () -> inner.around(step, cache, action));
      }

      @Override
      public StepInterceptor forCurrentThread() {
        return outer.forCurrentThread().andThen(inner.forCurrentThread());
      }
    };
  }
}
