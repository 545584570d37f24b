package io.seawall.spring.methods;

import io.seawall.spring.CacheEvictEach;
import io.seawall.spring.CacheEvictTags;
import java.lang.reflect.Method;
import java.util.ArrayList;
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

  private static final String TAGS = "@CacheEvictTags on ";

  private final CacheOperationSource spring;
  private final Map<MethodClassKey, List<CacheOperation>> known = new ConcurrentHashMap<>();

  public SeawallOperations(CacheOperationSource spring) {
    this.spring = spring;
  }

  /** Whether the operation's key is a collection of keys. */
  public static boolean evictsEach(CacheOperation operation) {
    return operation.getName().startsWith(EACH);
  }

  /** Whether its key is a list of tags. It names no cache. */
  public static boolean evictsTags(CacheOperation operation) {
    return operation.getName().startsWith(TAGS);
  }

  @Override
  public boolean isCandidateClass(Class<?> targetClass) {
    return spring.isCandidateClass(targetClass);
  }

  @Override
  public @Nullable Collection<CacheOperation> getCacheOperations(
      Method method, @Nullable Class<?> targetClass) {
    MethodClassKey key = new MethodClassKey(method, targetClass);
    List<CacheOperation> operations = known.get(key);
    if (operations == null) {
      operations = find(method, targetClass);
      if (operations.isEmpty()) {
        return null;
      }
      known.put(key, operations);
    }
    return operations;
  }

  private List<CacheOperation> find(Method method, @Nullable Class<?> targetClass) {
    Method specific = AopUtils.getMostSpecificMethod(method, targetClass);
    List<CacheOperation> operations = new ArrayList<>();
    Collection<CacheOperation> found = spring.getCacheOperations(method, targetClass);
    if (found != null) {
      CacheEvictEach each =
          AnnotatedElementUtils.findMergedAnnotation(specific, CacheEvictEach.class);
      found.forEach(operation -> operations.add(translate(operation, each)));
    }
    CacheEvictTags tags =
        AnnotatedElementUtils.findMergedAnnotation(specific, CacheEvictTags.class);
    if (tags != null) {
      var builder = new CacheEvictOperation.Builder();
      builder.setName(TAGS + specific);
      builder.setCondition(tags.condition());
      builder.setKey("{" + String.join(", ", tags.value()) + "}");
      operations.add(builder.build());
    }
    return List.copyOf(operations);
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
