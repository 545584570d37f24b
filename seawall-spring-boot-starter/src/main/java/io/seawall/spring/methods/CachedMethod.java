package io.seawall.spring.methods;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.CacheTtl;
import io.seawall.spring.CacheableEach;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.data.ValueTypes;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.support.Coroutines;
import io.seawall.spring.support.Libraries;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CachePutOperation;
import org.springframework.core.BridgeMethodResolver;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/** A method with cache annotations, and what its signature says. */
public final class CachedMethod {
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

  /** The cache cannot give the result, although a plain one would. So the method runs uncached. */
  public static final class UnusableResultException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public UnusableResultException(String message) {
      super(message);
    }
  }

  /** The method as it is called, which may be an interface's. */
  public final Method method;

  /** The method as it is implemented, which has the parameter names. */
  public final Method implementation;

  public final Class<?> targetClass;
  public final List<CacheOperation> operations;

  /** Empty if the method was compiled without them. */
  final List<String> parameterNames;

  /** Whether it returns a future or a reactive type, or is a suspending function. */
  public final boolean async;

  /** Null unless its advice sees a reactive type, as it does for a suspending function. */
  public final @Nullable ReactiveAdapter reactiveType;

  /** What the cache holds, with any {@code Optional}, future or reactive type taken off. */
  public final ResolvableType valueType;

  /** Null unless it has {@link CacheableEach}. */
  public final @Nullable BulkSignature bulk;

  private final boolean suspending;
  private final Class<?> valueClass;
  private final boolean optional;

  /** The bean's class differs from the target's when the bean is a repository or another proxy. */
  public CachedMethod(
      Method called, Class<?> targetClass, Class<?> beanClass, Collection<CacheOperation> found) {
    method = BridgeMethodResolver.findBridgedMethod(called);
    implementation =
        Proxy.isProxyClass(targetClass)
            ? method
            : AopUtils.getMostSpecificMethod(called, targetClass);
    this.targetClass = targetClass;
    operations = List.copyOf(found);
    String[] names = NAMES.getParameterNames(implementation);
    parameterNames = names == null ? List.of() : List.of(names);
    suspending = KotlinDetector.isSuspendingFunction(method);
    CacheableEach each = annotation(CacheableEach.class);
    bulk = each == null ? null : BulkSignature.of(each, implementation, beanClass);

    ResolvableType type = ResolvableType.forMethodReturnType(implementation, beanClass);
    if (suspending && Libraries.COROUTINES) {
      type = Coroutines.asSeenByAdvice(type);
    }
    boolean future =
        type.toClass() == CompletableFuture.class || type.toClass() == CompletionStage.class;
    reactiveType =
        future || !Libraries.REACTOR
            ? null
            : ReactiveAdapterRegistry.getSharedInstance().getAdapter(type.toClass());
    async = future || reactiveType != null;
    type =
        reactiveType != null ? valueTypeOf(type, reactiveType) : future ? type.getGeneric() : type;
    type = bulk == null ? type : bulk.rowType();
    optional = type.toClass() == Optional.class;
    valueType = ValueTypes.concrete(optional ? type.getGeneric() : type);
    valueClass = valueType.toClass();
  }

  /** Many values are cached as one list, as Spring does. */
  private static ResolvableType valueTypeOf(ResolvableType publisher, ReactiveAdapter adapter) {
    ResolvableType item = ValueTypes.concrete(publisher.getGeneric());
    return adapter.isMultiValue() ? ResolvableType.forClassWithGenerics(List.class, item) : item;
  }

  boolean has(Class<? extends CacheOperation> kind) {
    return operations.stream().anyMatch(kind::isInstance);
  }

  /** Why the method cannot be run as a loader, or null if it can. */
  public @Nullable String whyNotALoader() {
    if (has(CachePutOperation.class)) {
      return "it also has @CachePut, so Spring runs it without asking the cache";
    }
    return suspending && !async ? "it suspends, and kotlinx-coroutines-reactor is missing" : null;
  }

  public <A extends Annotation> @Nullable A annotation(Class<A> type) {
    A own = AnnotatedElementUtils.findMergedAnnotation(implementation, type);
    return own != null ? own : AnnotatedElementUtils.findMergedAnnotation(method, type);
  }

  /** Refuses a {@link CacheableEach} that cannot work. */
  public void checkBulk() {
    String mistake = bulk == null ? null : bulk.mistake();
    if (bulk != null && mistake == null) {
      long names =
          operations.stream()
              .filter(it -> !(it instanceof CacheEvictOperation))
              .mapToLong(it -> Math.max(1, it.getCacheNames().size()))
              .sum();
      mistake =
          names == 1 && !suspending
              ? null
              : "Let it be a blocking method that fills one cache, with no @Cacheable or @CachePut beside.";
    }
    if (mistake != null) {
      throw new MisconfigurationException(
          "@CacheableEach does not fit %s.".formatted(this), mistake);
    }
  }

  /** The lifetime in its {@link CacheTtl}, or null. */
  public @Nullable Duration ttl(BeanFactory beans) {
    CacheTtl declared = annotation(CacheTtl.class);
    if (declared == null) {
      return null;
    }
    String problem = "@CacheTtl(\"%s\") of %s is no lifetime.".formatted(declared.value(), this);
    String remedy = "Write a positive duration with its unit, such as 30s or 10m.";
    try {
      String text =
          String.valueOf(((ConfigurableBeanFactory) beans).resolveEmbeddedValue(declared.value()))
              .strip();
      Duration ttl = DurationStyle.detectAndParse(text);
      if (ttl.toMillis() > 0 && !text.matches("\\+?\\d+")) {
        return ttl;
      }
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new MisconfigurationException(problem, remedy, e);
    }
    throw new MisconfigurationException(problem, remedy);
  }

  /**
   * Whether the call is a coroutine's whose dispatcher, not the calling thread, runs the method.
   */
  public boolean isDispatched(@Nullable Object[] arguments) {
    return suspending && async && Coroutines.isDispatched(arguments[arguments.length - 1]);
  }

  /** The advice's result, as Spring's proxy must get it. */
  public @Nullable Object forProxy(@Nullable Object result, @Nullable Object[] arguments) {
    return suspending && async && KotlinDetector.isInlineClass(valueClass)
        ? Coroutines.afterSuspension(result, arguments[arguments.length - 1])
        : result;
  }

  /** A cache's value in the form that the method returns it. */
  public @Nullable Object resultOf(@Nullable Object value, ServedCache cache) {
    if (value != null && !valueClass.isInstance(value)) {
      throw new IllegalStateException(typeMismatch(value, cache));
    } else if (cache.isUntyped() && !ValueTypes.fits(valueType, value)) {
      throw new UnusableResultException(typeMismatch(requireNonNull(value), cache));
    }
    return optional ? Optional.ofNullable(value) : value;
  }

  /** The types that make up an operation's key, if it is its arguments or a property of one. */
  public Optional<List<Class<?>>> keyTypes(CacheOperation operation) {
    List<Class<?>> types = List.of(implementation.getParameterTypes());
    if (bulk != null && bulk.idsAt() >= 0) {
      types = new ArrayList<>(types);
      types.set(bulk.idsAt(), bulk.idClass());
    }
    if (operation.getKey().isBlank()) {
      return Optional.of(suspending ? types.subList(0, types.size() - 1) : types);
    }
    List<String> path = List.of(operation.getKey().strip().split("\\??\\.", -1));
    int index = parameterNamed(path.get(0));
    Optional<Class<?>> type = index < 0 ? Optional.empty() : Optional.of(types.get(index));
    for (String property : path.subList(1, path.size())) {
      type = type.map(owner -> ReflectionUtils.findField(owner, property)).map(Field::getType);
    }
    return type.map(List::of);
  }

  /** The index of the parameter that is the whole expression, or -1. */
  public int parameterNamed(String expression) {
    for (int i = 0; i < method.getParameterCount(); i++) {
      String name = parameterNames.isEmpty() ? "p" + i : parameterNames.get(i);
      if (List.of("#" + name, "#p" + i, "#a" + i).contains(expression.strip())) {
        return i;
      }
    }
    return -1;
  }

  private String typeMismatch(Object value, ServedCache cache) {
    return ("%s needs a %s, but %s holds another kind of %s under its key. Give methods with"
            + " different results their own cache names or keys.")
        .formatted(this, valueType, cache, value.getClass().getName());
  }

  /** The future or publisher that the method returned. */
  public Object requireResult(@Nullable Object returned) {
    return requireNonNull(returned, () -> this + " returned null");
  }

  /** Spring's keys and expressions see variable arguments one by one. */
  public @Nullable Object[] expandVarargs(@Nullable Object[] arguments) {
    if (!method.isVarArgs()) {
      return arguments;
    }
    int last = arguments.length - 1;
    return Stream.concat(
            Arrays.stream(arguments, 0, last),
            Arrays.stream(ObjectUtils.toObjectArray(arguments[last])))
        .toArray();
  }

  @Override
  public String toString() {
    return implementation.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
