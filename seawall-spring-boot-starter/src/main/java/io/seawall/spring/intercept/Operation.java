package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.data.PlainKey;
import io.seawall.spring.methods.BulkSignature;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.Expressions;
import io.seawall.spring.methods.TagExpressions;
import io.seawall.spring.methods.UnknownVariable;
import io.seawall.spring.routing.CacheRouter;
import io.seawall.spring.routing.RoutedManager;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.cache.interceptor.KeyGenerator;
import org.springframework.cache.interceptor.SimpleCacheResolver;
import org.springframework.cache.interceptor.SimpleKeyGenerator;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.support.StandardEvaluationContext;

/** One cache annotation, ready to say which caches and which key a call concerns. */
public final class Operation {
  final CacheOperation declared;

  /** The index of the parameter that is the key, or -1 if the key is computed. */
  final int keyParameter;

  /** Null unless the method has {@code @CacheTags}. */
  final @Nullable TagExpressions tags;

  private final CachedMethod method;
  private final Expressions expressions;
  private final @Nullable SpelExpression key;
  private final @Nullable SpelExpression condition;
  private final @Nullable SpelExpression unless;
  private final @Nullable SpelExpression rowId;
  private final @Nullable Duration ttl;
  private final KeyGenerator keyGenerator;
  private final CacheResolver resolver;

  /** Null if anything but the router has a part in choosing the caches. */
  private final @Nullable CacheRouter router;

  private final @Nullable UnknownVariable unknown;

  /** Null until the caches are known to be the same at each call. */
  private volatile @Nullable List<Cache> fixedCaches;

  /** Whether the method has been seen to return a null that may be cached. */
  volatile boolean hasStoredNull;

  private record InvocationContext(
      CacheOperation getOperation, Object getTarget, Method getMethod, List<?> arguments)
      implements CacheOperationInvocationContext<CacheOperation> {
    @Override
    public Object[] getArgs() {
      return arguments.toArray();
    }
  }

  Operation(
      CacheOperation declared, CachedMethod method, CacheInterceptor defaults, BeanFactory beans) {
    this.declared = declared;
    this.method = method;
    expressions = new Expressions(method, beans);
    key = Expressions.parse(declared.getKey());
    method.checkBulk();
    BulkSignature bulk = declared instanceof CacheableOperation ? method.bulk : null;
    // A bulk method's condition is there to keep Spring from caching it.
    condition = bulk != null ? null : Expressions.parse(declared.getCondition());
    rowId = bulk == null ? null : Expressions.parse(bulk.declared().rowId());
    ttl = method.ttl(beans);
    tags = TagExpressions.of(method, beans);
    String unlessText = declared instanceof CacheableOperation read ? read.getUnless() : null;
    unless = unlessText == null ? null : Expressions.parse(unlessText);
    keyGenerator =
        declared.getKeyGenerator().isBlank()
            ? defaults.getKeyGenerator()
            : bean(beans, KeyGenerator.class, declared.getKeyGenerator());
    resolver = resolverOf(declared, defaults, beans);
    CacheRouter named = routerOf(resolver);
    router =
        named != null
                && named.isCalledDirectlyBy(((SimpleCacheResolver) resolver).getCacheManager())
            ? named
            : null;
    keyParameter = method.method.isVarArgs() || bulk != null ? -1 : findKeyParameter();
    unknown = UnknownVariable.in(declared, method);
  }

  /**
   * The router of the manager that an operation names, or null if it has none or that is unknown.
   */
  public static @Nullable CacheRouter routerOf(@Nullable CacheResolver resolver) {
    // This resolver looks at nothing but the names.
    return resolver != null
            && resolver.getClass() == SimpleCacheResolver.class
            && ((SimpleCacheResolver) resolver).getCacheManager() instanceof RoutedManager routed
        ? routed.seawallRouter()
        : null;
  }

  List<Cache> caches(Object target, @Nullable Object[] arguments) {
    List<Cache> caches = fixedCaches;
    if (caches == null) {
      caches = resolve(target, arguments);
      if (router != null && declared.getCacheNames().stream().allMatch(router::isFixed)) {
        fixedCaches = caches;
      }
    }
    return caches;
  }

  boolean applies(List<Cache> caches, Object target, @Nullable Object[] arguments) {
    return condition == null || holds(condition, expressions.context(caches, target, arguments));
  }

  /** Null if the key cannot be given a name. */
  @Nullable Object key(List<Cache> caches, Object target, @Nullable Object[] arguments) {
    return plain(givenKey(caches, target, arguments));
  }

  /** The key as Spring makes it. */
  @Nullable Object givenKey(List<Cache> caches, Object target, @Nullable Object[] arguments) {
    if (unknown != null && unknown.silent()) {
      throw unknown.asException();
    }
    if (key == null) {
      return keyGenerator.generate(target, method.method, arguments);
    }
    return keyParameter >= 0
        ? arguments[keyParameter]
        : key.getValue(expressions.context(caches, target, arguments));
  }

  /** The key of one of a bulk method's ids. Null if it cannot be given a name. */
  @Nullable Object keyOfId(
      Object id, List<Cache> caches, Object target, @Nullable Object[] arguments) {
    if (key != null) {
      var context = expressions.context(caches, target, arguments);
      context.setVariable("id", id);
      return plain(key.getValue(context));
    }
    @Nullable Object[] single = arguments.clone();
    single[requireNonNull(method.bulk).idsAt()] = id;
    return plain(keyGenerator.generate(target, method.method, single));
  }

  @Nullable Object idOf(Object row) {
    return rowId == null ? row : expressions.valueOn(row, rowId);
  }

  private @Nullable Object plain(@Nullable Object given) {
    if (PlainKey.isAlreadyPlain(given)) {
      return given;
    }
    PlainKey plain = PlainKey.of(given, method);
    return plain == null ? null : plain.value();
  }

  boolean isExcluded(@Nullable Object result, Object target, @Nullable Object[] arguments) {
    if (unless == null) {
      return false;
    }
    var context = expressions.context(caches(target, arguments), target, arguments);
    context.setVariable("result", result);
    return holds(unless, context);
  }

  private int findKeyParameter() {
    if (key != null) {
      return method.parameterNamed(declared.getKey());
    }
    boolean soleArgument =
        keyGenerator.getClass() == SimpleKeyGenerator.class
            && method.method.getParameterCount() == 1;
    return soleArgument ? 0 : -1;
  }

  public static CacheResolver resolverOf(
      CacheOperation declared, CacheInterceptor defaults, BeanFactory beans) {
    if (!declared.getCacheResolver().isBlank()) {
      return bean(beans, CacheResolver.class, declared.getCacheResolver());
    } else if (!declared.getCacheManager().isBlank()) {
      return new SimpleCacheResolver(bean(beans, CacheManager.class, declared.getCacheManager()));
    }
    return requireNonNull(defaults.getCacheResolver());
  }

  private List<Cache> resolve(Object target, @Nullable Object[] arguments) {
    var call = new InvocationContext(declared, target, method.method, Arrays.asList(arguments));
    return resolver.resolveCaches(call).stream().map(cache -> withTtl(cache, ttl)).toList();
  }

  static Cache withTtl(Cache cache, @Nullable Duration ttl) {
    return ttl == null ? cache : SeawallCache.replacing(cache, view -> view.storingFor(ttl));
  }

  private static boolean holds(SpelExpression test, StandardEvaluationContext context) {
    return Boolean.TRUE.equals(test.getValue(context, Boolean.class));
  }

  private static <T> T bean(BeanFactory beans, Class<T> type, String name) {
    return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, type, name);
  }
}
