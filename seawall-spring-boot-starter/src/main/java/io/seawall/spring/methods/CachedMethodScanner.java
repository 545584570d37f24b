package io.seawall.spring.methods;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.core.MethodIntrospector;
import org.springframework.util.ClassUtils;

/** The annotated methods of all beans, found from the beans' types. */
public record CachedMethodScanner(List<CachedMethodScanner.BeanMethod> methods) {
  private static final Logger LOG = LoggerFactory.getLogger(CachedMethodScanner.class);

  /** An annotated method, and the bean that has it. */
  public record BeanMethod(String beanName, CachedMethod method) {}

  /** Makes no bean, and calls none. */
  public static CachedMethodScanner of(ConfigurableListableBeanFactory beans) {
    List<BeanMethod> found = new ArrayList<>();
    for (CacheOperationSource spring : beans.getBeanProvider(CacheOperationSource.class)) {
      CacheOperationSource source = new SeawallOperations(spring);
      for (String name : beans.getBeanNamesForType(Object.class, true, false)) {
        try {
          found.addAll(methodsOf(name, source, beans));
        } catch (RuntimeException | LinkageError e) {
          // If the bean is ever made, Spring will say what is wrong with it.
          LOG.debug("The methods of bean '{}' cannot be listed", name, e);
        }
      }
    }
    // Reflection lists methods in no fixed order.
    found.sort(Comparator.comparing(it -> it.method.implementation.toString()));
    return new CachedMethodScanner(List.copyOf(found));
  }

  /** The methods whose results go into the named caches. */
  public List<BeanMethod> filling(Predicate<String> names) {
    return methods.stream()
        .filter(
            it ->
                it.method.operations.stream()
                    .anyMatch(
                        operation ->
                            !(operation instanceof CacheEvictOperation)
                                && operation.getCacheNames().stream().anyMatch(names)))
        .toList();
  }

  public Set<String> cacheNames() {
    return methods.stream()
        .flatMap(it -> it.method.operations.stream())
        .flatMap(operation -> operation.getCacheNames().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static List<BeanMethod> methodsOf(
      String name, CacheOperationSource source, ConfigurableListableBeanFactory beans) {
    Class<?> type =
        beans.containsSingleton(name)
            ? AutoProxyUtils.determineTargetClass(beans, name)
            : beans.getType(name, false);
    if (type == null || !source.isCandidateClass(type)) {
      return List.of();
    }
    Class<?> own = ClassUtils.getUserClass(type);
    MethodIntrospector.MetadataLookup<Collection<CacheOperation>> lookup =
        method -> source.getCacheOperations(method, own);
    return MethodIntrospector.selectMethods(own, lookup).entrySet().stream()
        .map(it -> new BeanMethod(name, new CachedMethod(it.getKey(), own, own, it.getValue())))
        .toList();
  }
}
