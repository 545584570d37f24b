package io.seawall.spring.methods;

import io.seawall.spring.CacheEvictEach;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.core.MethodClassKey;
import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * Spring's operations, with Seawall's evictions as a {@code @CacheEvict} whose key is a collection.
 * Spring then deals with their conditions, results and asynchronous types.
 */
public final class SeawallOperations implements CacheOperationSource {
  private static final String EACH = "@CacheEvictEach on ";

  private final CacheOperationSource spring;
  private final Map<MethodClassKey, List<CacheOperation>> known = new ConcurrentHashMap<>();

  public SeawallOperations(CacheOperationSource spring) {
    this.spring = spring;
  }

  /** Whether the operation's key is a collection of keys. */
  public static boolean evictsEach(CacheOperation operation) {
    return operation.getName().startsWith(EACH);
  }

  @Override
  public boolean isCandidateClass(Class<?> targetClass) {
    return spring.isCandidateClass(targetClass);
  }

  @Override
  public @Nullable Collection<CacheOperation> getCacheOperations(
      Method method, @Nullable Class<?> targetClass) {
    Collection<CacheOperation> found = spring.getCacheOperations(method, targetClass);
    if (found == null) {
      return null;
    }
    return known.computeIfAbsent(
        new MethodClassKey(method, targetClass),
        key -> {
          CacheEvictEach each =
              AnnotatedElementUtils.findMergedAnnotation(
                  AopUtils.getMostSpecificMethod(method, targetClass), CacheEvictEach.class);
          return found.stream().map(operation -> translate(operation, each)).toList();
        });
  }

  private static CacheOperation translate(CacheOperation operation, @Nullable CacheEvictEach each) {
    if (each == null
        || !(operation instanceof CacheEvictOperation clear)
        || !clear.isCacheWide()
        || !clear.getKey().equals(each.keys())) {
      return operation;
    }
    var builder = new CacheEvictOperation.Builder();
    builder.setName(EACH + clear.getName());
    builder.setCacheNames(clear.getCacheNames().toArray(String[]::new));
    builder.setCacheManager(clear.getCacheManager());
    builder.setCacheResolver(clear.getCacheResolver());
    builder.setCondition(clear.getCondition());
    builder.setBeforeInvocation(clear.isBeforeInvocation());
    // Spring refuses a null key.
    builder.setKey("(" + each.keys() + ") ?: {}");
    return builder.build();
  }
}
