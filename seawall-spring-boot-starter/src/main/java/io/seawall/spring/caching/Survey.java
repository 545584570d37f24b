package io.seawall.spring.caching;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.core.MethodIntrospector;
import org.springframework.util.ClassUtils;

/** The annotated methods of all beans, found from the beans' types. */
record Survey(List<Survey.Found> methods) {
  record Found(String beanName, CachedMethod method) {}

  static Survey of(ConfigurableListableBeanFactory beans) {
    List<Found> found = new ArrayList<>();
    for (CacheOperationSource source : beans.getBeanProvider(CacheOperationSource.class)) {
      for (String name : beans.getBeanNamesForType(Object.class)) {
        Class<?> type = AutoProxyUtils.determineTargetClass(beans, name);
        if (type != null && source.isCandidateClass(type)) {
          Class<?> own = ClassUtils.getUserClass(type);
          MethodIntrospector.MetadataLookup<Collection<CacheOperation>> lookup =
              method -> source.getCacheOperations(method, own);
          MethodIntrospector.selectMethods(own, lookup)
              .forEach(
                  (method, operations) ->
                      found.add(new Found(name, new CachedMethod(method, own, own, operations))));
        }
      }
    }
    // Reflection lists methods in no fixed order.
    found.sort(Comparator.comparing(it -> it.method.implementation.toString()));
    return new Survey(List.copyOf(found));
  }

  /** The methods whose results go into the named cache. */
  List<Found> filling(String cache) {
    return methods.stream()
        .filter(
            it ->
                it.method.operations.stream()
                    .anyMatch(
                        operation ->
                            !(operation instanceof CacheEvictOperation)
                                && operation.getCacheNames().contains(cache)))
        .toList();
  }

  Set<String> cacheNames() {
    return methods.stream()
        .flatMap(it -> it.method.operations.stream())
        .flatMap(operation -> operation.getCacheNames().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
