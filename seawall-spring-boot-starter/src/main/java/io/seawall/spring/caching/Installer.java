package io.seawall.spring.caching;

import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.core.Ordered;
import org.springframework.core.PriorityOrdered;

/**
 * Puts the guarding interceptor in the place of Spring's, and hands the chosen caches of the
 * application's own managers to Seawall. A manager keeps its class, its name and its other caches.
 */
public record Installer(BeanFactory beans, Handover handover)
    implements BeanPostProcessor, PriorityOrdered {

  /** Ahead of the proxy creator, which may ask for the interceptor as soon as it exists. */
  @Override
  public int getOrder() {
    return Ordered.LOWEST_PRECEDENCE;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean.getClass() == CacheInterceptor.class) {
      return new GuardingInterceptor((CacheInterceptor) bean, beans);
    } else if (bean instanceof CacheManager && !handover.isEmpty()) {
      ProxyFactory proxy = new ProxyFactory(bean);
      proxy.setProxyTargetClass(true);
      proxy.addAdvice((MethodInterceptor) this::redirect);
      return proxy.getProxy();
    }
    return bean;
  }

  private @Nullable Object redirect(MethodInvocation call) throws Throwable {
    if (!call.getMethod().getName().equals("getCache")
        || !(call.getArguments()[0] instanceof String name)) {
      return call.proceed();
    }
    boolean taken = handover.takesOver(name);
    Cache theirs = taken && !handover.mirrors(name) ? null : (Cache) call.proceed();
    if (theirs == null) {
      return taken ? ours(name) : null;
    } else if (!handover.mirrors(name) || theirs instanceof MirroredCache) {
      return theirs;
    }
    return taken ? new MirroredCache(ours(name), theirs) : new MirroredCache(theirs, ours(name));
  }

  private Cache ours(String name) {
    return beans.getBean(Caches.class).get(name);
  }
}
