package io.seawall.spring.caching;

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

/** Runs an annotated method as a loader, with its other advice and without its caching. */
final class AdviceChains {
  private AdviceChains() {}

  /**
   * Goes on inwards from the caching advice. A copy does, since an invocation is used up. Aspects
   * look for it in a thread local, which another thread than the caller's would lack.
   */
  static @Nullable Object proceed(ProxyMethodInvocation call) throws Throwable {
    return ExposeInvocationInterceptor.INSTANCE.invoke(call.invocableClone());
  }

  /**
   * Starts from the outermost advice. On another thread nothing is in force of what the advice
   * around the caching has set up for the caller, such as a transaction or a choice of database.
   *
   * <p>The outcome is the one at the caching's position. Each caller's outer advice will see it on
   * a hit, so what that advice makes of it here, such as a fallback, must not be stored.
   *
   * @param inPlaceOfCaching runs where the caching advice stands
   */
  static @Nullable Object restart(
      Object proxy, Method method, @Nullable Object[] arguments, MethodInterceptor inPlaceOfCaching)
      throws Throwable {
    Advised advised = (Advised) proxy;
    Capture capture = new Capture(method);
    Object target = requireNonNull(advised.getTargetSource().getTarget());
    try {
      List<Object> chain = new ArrayList<>();
      for (Object advice :
          DefaultAdvisorChainFactory.INSTANCE.getInterceptorsAndDynamicInterceptionAdvice(
              advised, method, target.getClass())) {
        if (advice instanceof GuardingInterceptor) {
          // Nobody is signed in here. These checks go on being made for each caller of the cache.
          chain.removeIf(AdviceChains::isAccessCheck);
          chain.add(capture);
          chain.add(inPlaceOfCaching);
        } else if (!(advice instanceof AsyncExecutionInterceptor)) {
          // This is a background thread already, and the executor may be full of waiting callers.
          chain.add(advice);
        }
      }
      new ReflectiveMethodInvocation(
          proxy, target, method, arguments, target.getClass(), chain) {}.proceed();
      return capture.outcome();
    } finally {
      advised.getTargetSource().releaseTarget(target);
    }
  }

  private static boolean isAccessCheck(Object advice) {
    return advice.getClass().getName().startsWith("org.springframework.security.");
  }
}
