package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.data.PlainKey;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.Expressions;
import io.seawall.spring.methods.UnknownVariable;
import io.seawall.spring.routing.CacheRouter;
import io.seawall.spring.routing.RoutedManager;
import java.lang.reflect.Method;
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

  private final CachedMethod method;
  private final Expressions expressions;
  private final @Nullable SpelExpression key;
  private final @Nullable SpelExpression condition;
  private final @Nullable SpelExpression unless;
  private final KeyGenerator keyGenerator;
  private final CacheResolver resolver;

  /** Null if anything but the router has a part in choosing the caches. */
  private final @Nullable CacheRouter router;

  private final @Nullable UnknownVariable unknown;

  /** Null until the caches are known to be the same at each call. */
  private volatile @Nullable List<Cache> fixedCaches;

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
    condition = Expressions.parse(declared.getCondition());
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
    keyParameter = method.method.isVarArgs() ? -1 : findKeyParameter();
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
    if (unknown != null && unknown.silent()) {
      throw unknown.asException();
    }
    Object given;
    if (key == null) {
      given = keyGenerator.generate(target, method.method, arguments);
    } else if (keyParameter >= 0) {
      given = arguments[keyParameter];
    } else {
      given = key.getValue(expressions.context(caches, target, arguments));
    }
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
    return List.copyOf(
        resolver.resolveCaches(
            new InvocationContext(declared, target, method.method, Arrays.asList(arguments))));
  }

  private static boolean holds(SpelExpression test, StandardEvaluationContext context) {
    return Boolean.TRUE.equals(test.getValue(context, Boolean.class));
  }

  private static <T> T bean(BeanFactory beans, Class<T> type, String name) {
    return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, type, name);
  }
}
