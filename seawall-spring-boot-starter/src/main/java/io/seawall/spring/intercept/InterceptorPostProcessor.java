package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.routing.CacheRouter;
import io.seawall.spring.routing.MigrationProperties;
import io.seawall.spring.routing.PartitionRegistry;
import io.seawall.spring.routing.RoutedManager;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.core.Ordered;
import org.springframework.core.PriorityOrdered;
import org.springframework.util.ClassUtils;

/**
 * Puts the guarding interceptor in the place of Spring's, and a {@link CacheRouter} in front of the
 * managers whose caches Seawall takes over. A manager keeps its class and its name.
 *
 * @param replacesBoots whether the application has left the choice and the set-up of a manager to
 *     Boot
 */
public record InterceptorPostProcessor(
    ConfigurableListableBeanFactory beans,
    MigrationProperties migration,
    BooleanSupplier replacesBoots)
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
    } else if (bean instanceof BeanFactoryCacheOperationSourceAdvisor advisor
        && advisor.getAdvice() instanceof GuardingInterceptor guard) {
      // So that it also matches the methods that only evict tags.
      advisor.setCacheOperationSource(requireNonNull(guard.getCacheOperationSource()));
    } else if (bean instanceof CacheManager manager && !(bean instanceof RoutedManager)) {
      if (!migration.isEmpty()) {
        return routed(manager, name, migration);
      } else if (isMadeByBoot(name) && replacesBoots.getAsBoolean()) {
        return routed(manager, name, MigrationProperties.ALL);
      }
    }
    return bean;
  }

  private Object routed(CacheManager manager, String name, MigrationProperties chosen) {
    // The caches are to be closed only after the beans that use the manager.
    beans.registerDependentBean(PartitionRegistry.BEAN_NAME, name);
    CacheRouter router = new CacheRouter(manager, name, chosen, beans);
    Method getCache = ClassUtils.getMethod(manager.getClass(), "getCache", String.class);
    ProxyFactory proxy = new ProxyFactory(manager);
    proxy.setProxyTargetClass(
        !Modifier.isFinal(manager.getClass().getModifiers() | getCache.getModifiers()));
    proxy.addInterface(RoutedManager.class);
    proxy.addAdvice((MethodInterceptor) call -> redirect(call, router));
    Object facade = proxy.getProxy(beans.getBeanClassLoader());
    router.setFacade(facade);
    return facade;
  }

  private static @Nullable Object redirect(MethodInvocation call, CacheRouter router)
      throws Throwable {
    @Nullable Object[] arguments = call.getArguments();
    return switch (call.getMethod().getName()) {
      case "getCache" ->
          arguments.length == 1 && arguments[0] instanceof String name
              ? router.getCache(name)
              : call.proceed();
      case "getCacheNames" ->
          call.getMethod().getReturnType().isAssignableFrom(Set.class) && arguments.length == 0
              ? router.cacheNames()
              : call.proceed();
      case "seawallRouter" -> router;
      default -> call.proceed();
    };
  }

  private boolean isMadeByBoot(String name) {
    return beans.containsBeanDefinition(name)
        && String.valueOf(beans.getBeanDefinition(name).getFactoryBeanName())
            .startsWith("org.springframework.boot.");
  }
}
