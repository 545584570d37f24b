package io.seawall.spring.intercept;

import java.lang.reflect.Method;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/**
 * Records what a call returned or threw at one place in its chain of advice. A retry replaces it.
 */
final class OutcomeRecorder implements MethodInterceptor {
  private final Method method;
  private boolean reached;
  private @Nullable Object returned;
  private @Nullable Throwable thrown;

  OutcomeRecorder(Method method) {
    this.method = method;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    try {
      returned = call.proceed();
      thrown = null;
      return returned;
    } catch (Throwable failure) {
      thrown = failure;
      throw failure;
    } finally {
      reached = true;
    }
  }

  @Nullable Object outcome() throws Throwable {
    if (!reached) {
      throw new IllegalStateException(
          "Advice around %s answered in its place, so there is nothing to cache."
              .formatted(method.getName()));
    } else if (thrown != null) {
      throw thrown;
    }
    return returned;
  }
}
