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

/** Runs an annotated method as a loader, with its other advice and without its caching. */
final class Body {
  private Body() {}

  /** Goes on inwards from the caching advice. A copy does, since an invocation is used up. */
  static @Nullable Object proceed(ProxyMethodInvocation call) throws Throwable {
    return call.invocableClone().proceed();
  }

  /**
   * Starts from the outermost advice. On another thread nothing is in force of what the advice
   * around the caching has set up for the caller, such as a transaction or a choice of database.
   *
   * @param inPlaceOfCaching runs where the caching advice stands
   */
  static @Nullable Object restart(
      Object proxy, Method method, @Nullable Object[] arguments, MethodInterceptor inPlaceOfCaching)
      throws Throwable {
    Advised advised = (Advised) proxy;
    Object target = requireNonNull(advised.getTargetSource().getTarget());
    try {
      List<Object> chain = new ArrayList<>();
      for (Object advice :
          DefaultAdvisorChainFactory.INSTANCE.getInterceptorsAndDynamicInterceptionAdvice(
              advised, method, target.getClass())) {
        if (advice instanceof GuardingInterceptor) {
          // Nobody is signed in here. These checks go on being made for each caller of the cache.
          chain.removeIf(Body::isAccessCheck);
          chain.add(inPlaceOfCaching);
        } else {
          chain.add(advice);
        }
      }
      return new ReflectiveMethodInvocation(
          proxy, target, method, arguments, target.getClass(), chain) {}.proceed();
    } finally {
      advised.getTargetSource().releaseTarget(target);
    }
  }

  private static boolean isAccessCheck(Object advice) {
    return advice.getClass().getName().startsWith("org.springframework.security.");
  }
}
