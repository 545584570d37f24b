package io.seawall.spring.caching;

import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.util.ClassUtils;

/** What start-up finds that cannot be protected, or that will not do what its author meant. */
final class Warnings {
  private static final Pattern VETOES_NULL = Pattern.compile("#result\\s*==\\s*null");

  private final Set<String> found = new LinkedHashSet<>();

  /** By cache, a method for each class of key. Only keys that are plain arguments are known. */
  private final Map<String, Map<Class<?>, CachedMethod>> readKeys = new TreeMap<>();

  private final Map<String, Map<Class<?>, CachedMethod>> writtenKeys = new TreeMap<>();

  void add(String warning) {
    found.add(warning);
  }

  void examine(CachedMethod method, GuardingInterceptor interceptor) {
    int modifiers = method.implementation.getModifiers();
    if (Modifier.isFinal(modifiers) && !Proxy.isProxyClass(method.targetClass)) {
      add(method + " is final, so a class proxy cannot cache it.");
    }
    for (CacheOperation declared : method.operations) {
      Operation operation = interceptor.prepare(declared, method);
      List<SeawallCache> ours = operation.seawallCaches();
      if (declared instanceof CacheableOperation) {
        examineRead(method, operation);
      }
      if (operation.keyParameter >= 0
          && !(declared instanceof CacheEvictOperation evict && evict.isCacheWide())) {
        Class<?> key = method.implementation.getParameterTypes()[operation.keyParameter];
        var keys = declared instanceof CacheableOperation ? readKeys : writtenKeys;
        for (SeawallCache cache : ours) {
          keys.computeIfAbsent(cache.getName(), name -> new LinkedHashMap<>())
              .put(ClassUtils.resolvePrimitiveIfNecessary(key), method);
        }
      }
    }
  }

  Set<String> all() {
    readKeys.forEach(
        (cache, read) ->
            writtenKeys
                .getOrDefault(cache, Map.of())
                .forEach((type, writer) -> compareKeys(cache, read.keySet(), type, writer)));
    return found;
  }

  private void examineRead(CachedMethod method, Operation operation) {
    List<String> foreign = operation.foreignCaches();
    if (!foreign.isEmpty()) {
      add(
          "Caches %s are not protected: another CacheManager serves them. See seawall.take-over."
              .formatted(foreign));
    } else if (method.obstacle() != null) {
      add("%s gets no lease and no source limit, because %s.".formatted(method, method.obstacle()));
    } else if (operation.declared instanceof CacheableOperation read
        && VETOES_NULL.matcher(String.valueOf(read.getUnless())).find()) {
      add(
          method
              + " does not cache null, so each request for an absent key runs it. Without that 'unless', null is kept for absent-ttl.");
    }
  }

  /** RedisCacheManager prints its keys, so that there 1, 1L and "1" are one key. */
  private void compareKeys(String cache, Set<Class<?>> read, Class<?> type, CachedMethod writer) {
    if (read.stream().noneMatch(it -> it.isAssignableFrom(type) || type.isAssignableFrom(it))) {
      add(
          "%s writes cache '%s' under a key of type %s, but it is read under %s. Keys of different types never meet."
              .formatted(
                  writer,
                  cache,
                  type.getSimpleName(),
                  read.stream().map(Class::getSimpleName).toList()));
    }
  }
}
