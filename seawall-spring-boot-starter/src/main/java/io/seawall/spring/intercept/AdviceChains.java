package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.DefaultAdvisorChainFactory;
import org.springframework.aop.framework.ReflectiveMethodInvocation;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.cache.interceptor.CacheInterceptor;

/** Runs an annotated method as a loader, with its other advice and without its caching. */
final class AdviceChains {
  private AdviceChains() {}

  /**
   * Runs the advice inside the caching, on a clone, since an invocation can proceed only once.
   * Aspects look for it in a thread local, which another thread than the caller's would lack.
   */
  static @Nullable Object proceed(ProxyMethodInvocation call) throws Throwable {
    return ExposeInvocationInterceptor.INSTANCE.invoke(call.invocableClone());
  }

  /**
   * Starts from the outermost advice. Another thread lacks what the advice around the caching has
   * set up for the caller, such as a transaction or a choice of database.
   *
   * <p>The outcome is the one at the caching's position. Each caller's outer advice will see it on
   * a hit, so what that advice makes of it here, such as a fallback, must not be stored.
   *
   * @param caching advice of this class is left out
   * @param inPlaceOfCaching runs where the caching advice stands
   */
  static @Nullable Object restart(
      Object proxy,
      Method method,
      @Nullable Object[] arguments,
      CacheInterceptor caching,
      MethodInterceptor inPlaceOfCaching)
      throws Throwable {
    Advised advised = (Advised) proxy;
    OutcomeRecorder recorder = new OutcomeRecorder(method);
    Object target = requireNonNull(advised.getTargetSource().getTarget());
    try {
      List<Object> chain = new ArrayList<>();
      for (Object advice :
          DefaultAdvisorChainFactory.INSTANCE.getInterceptorsAndDynamicInterceptionAdvice(
              advised, method, target.getClass())) {
        if (caching.getClass().isInstance(advice)) {
          // This thread has no authentication. These checks are still made for each caller of the
          // cache.
          chain.removeIf(AdviceChains::isAccessCheck);
          chain.add(recorder);
          chain.add(inPlaceOfCaching);
        } else if (!(advice instanceof AsyncExecutionInterceptor)) {
          // This is a background thread already, and the executor may be full of waiting callers.
          chain.add(advice);
        }
      }
      new ReflectiveMethodInvocation(
          proxy, target, method, arguments, target.getClass(), chain) {}.proceed();
      return recorder.outcome();
    } finally {
      advised.getTargetSource().releaseTarget(target);
    }
  }

  private static boolean isAccessCheck(Object advice) {
    return advice.getClass().getName().startsWith("org.springframework.security.");
  }
}
