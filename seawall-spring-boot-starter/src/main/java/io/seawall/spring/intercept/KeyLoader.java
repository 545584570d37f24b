package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNullElse;

import io.seawall.LoadControl;
import io.seawall.Loader;
import io.seawall.spring.caching.ActiveLoads;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.CachedMethodScanner;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;

/**
 * Loads a key when there is no call to take arguments from, as in a warm-up or a bulk read of the
 * native cache. It needs a {@code @Cacheable} method whose one argument is the key.
 */
public record KeyLoader(
    ServedCache cache,
    Predicate<String> names,
    List<CachedMethodScanner.BeanMethod> filling,
    BeanFactory beans)
    implements Loader<Object, Object> {

  @Override
  public @Nullable Object load(Object key) throws Throwable {
    GuardingInterceptor interceptor =
        beans.getBeanProvider(CacheInterceptor.class).stream()
            .filter(GuardingInterceptor.class::isInstance)
            .map(GuardingInterceptor.class::cast)
            .findFirst()
            .orElseThrow(() -> noMethod(key));
    List<Candidate> candidates = new ArrayList<>();
    for (CachedMethodScanner.BeanMethod filler : filling) {
      for (CacheOperation declared : filler.method().operations) {
        if (declared instanceof CacheableOperation
            && declared.getCacheNames().stream().anyMatch(names)) {
          Operation operation = interceptor.prepare(declared, filler.method());
          if (operation.keyParameter == 0
              && !filler.method().async
              && takesOnly(filler.method().method, key)) {
            candidates.add(new Candidate(filler, operation));
          }
        }
      }
    }
    if (candidates.size() != 1) {
      throw noMethod(key);
    }
    return run(candidates.get(0), key, interceptor);
  }

  private record Candidate(CachedMethodScanner.BeanMethod filler, Operation operation) {}

  private @Nullable Object run(Candidate candidate, Object key, CacheInterceptor caching)
      throws Throwable {
    CachedMethod method = candidate.filler.method();
    Object proxy = beans.getBean(candidate.filler.beanName());
    Object bean = requireNonNullElse(AopProxyUtils.getSingletonTarget(proxy), proxy);
    Object[] arguments = {key};
    Operation operation = candidate.operation;
    SeawallCache view =
        operation.caches(bean, arguments).stream()
            .map(SeawallCache::partOf)
            .filter(it -> it != null && it.served().sharesCacheWith(cache))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "%s cannot fill %s on this thread, which has another tenant."
                            .formatted(method, cache)));
    CacheTarget target = new CacheTarget(view, key, operation);
    Object value =
        ObjectUtils.unwrapOptional(
            ActiveLoads.during(
                List.of(target),
                () ->
                    AdviceChains.restart(
                        proxy, method.method, arguments, caching, MethodInvocation::proceed)));
    boolean storable =
        operation.applies(operation.caches(bean, arguments), bean, arguments)
            && !operation.isExcluded(value, bean, arguments);
    if (storable) {
      target.tag(value, bean, arguments, LoadControl.current());
    }
    return target.complete(value, storable, LoadControl.current());
  }

  private static boolean takesOnly(Method method, Object key) {
    return method.getParameterCount() == 1
        && ClassUtils.isAssignableValue(method.getParameterTypes()[0], key);
  }

  private IllegalStateException noMethod(Object key) {
    return new IllegalStateException(
        ("The %s cannot load a %s by itself. That takes exactly one blocking @Cacheable method"
                + " whose only argument is the key. Use warmUpEntries, or pass a loader.")
            .formatted(cache, key.getClass().getName()));
  }
}
