package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.data.ValueTypes;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CachePutOperation;
import org.springframework.core.BridgeMethodResolver;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.core.ResolvableType;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/** A method with cache annotations, and what its signature says. */
final class CachedMethod {
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

  /** A hit is of the right class, but what it holds is not. A plain cache would return it. */
  static final class OtherItemsException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    OtherItemsException(String message) {
      super(message);
    }
  }

  /** The method as it is called, which may be an interface's. */
  final Method method;

  /** The method as it is implemented, which has the parameter names. */
  final Method implementation;

  final Class<?> targetClass;
  final List<CacheOperation> operations;

  /** Empty if the method was compiled without them. */
  final List<String> parameterNames;

  final @Nullable AsyncReturnAdapter deferral;

  /** What the cache holds, with any {@code Optional}, future or reactive type taken off. */
  final ResolvableType valueType;

  private final Class<?> valueClass;
  private final boolean optional;

  /** The bean's class differs from the target's when the bean is a repository or another proxy. */
  CachedMethod(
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
    ResolvableType type = ResolvableType.forMethodReturnType(implementation, beanClass);
    deferral = AsyncReturnAdapter.of(type.toClass());
    type = deferral == null ? type : deferral.valueType(type);
    optional = type.toClass() == Optional.class;
    valueType = ValueTypes.concrete(optional ? type.getGeneric() : type);
    valueClass = valueType.toClass();
  }

  boolean has(Class<? extends CacheOperation> kind) {
    return operations.stream().anyMatch(kind::isInstance);
  }

  /** Why the method cannot be run as a loader, or null if it can. */
  @Nullable String obstacle() {
    if (has(CachePutOperation.class)) {
      return "it also has @CachePut, so Spring runs it without asking the cache";
    }
    return KotlinDetector.isSuspendingFunction(method) ? "it is a suspending function" : null;
  }

  /** A cache's value in the form that the method returns it. */
  @Nullable Object resultOf(@Nullable Object value, ServedCache cache) {
    if (value != null && !valueClass.isInstance(value)) {
      throw new IllegalStateException(clash(value, cache));
    } else if (cache.isUntyped() && !ValueTypes.fits(valueType, value)) {
      throw new OtherItemsException(clash(requireNonNull(value), cache));
    }
    return optional ? Optional.ofNullable(value) : value;
  }

  /** The types that make up an operation's key, if it is its arguments or a property of one. */
  Optional<List<Class<?>>> keyTypes(CacheOperation operation) {
    List<Class<?>> types = List.of(implementation.getParameterTypes());
    if (operation.getKey().isBlank()) {
      return Optional.of(types);
    }
    List<String> path = List.of(operation.getKey().strip().split("\\??\\.", -1));
    int place = parameterNamed(path.get(0));
    Optional<Class<?>> type = place < 0 ? Optional.empty() : Optional.of(types.get(place));
    for (String property : path.subList(1, path.size())) {
      type = type.map(owner -> ReflectionUtils.findField(owner, property)).map(Field::getType);
    }
    return type.map(List::of);
  }

  /** The place of the parameter that is the whole expression, or -1. */
  int parameterNamed(String expression) {
    for (int i = 0; i < method.getParameterCount(); i++) {
      String name = parameterNames.isEmpty() ? "p" + i : parameterNames.get(i);
      if (List.of("#" + name, "#p" + i, "#a" + i).contains(expression.strip())) {
        return i;
      }
    }
    return -1;
  }

  private String clash(Object value, ServedCache cache) {
    return ("%s needs a %s, but %s holds another kind of %s under its key. Give methods with"
            + " different results their own cache names or keys.")
        .formatted(this, valueType, cache, value.getClass().getName());
  }

  /** The future or publisher that the method returned. */
  Object present(@Nullable Object returned) {
    return requireNonNull(returned, () -> this + " returned null");
  }

  /** Spring's keys and expressions see variable arguments one by one. */
  @Nullable Object[] spread(@Nullable Object[] arguments) {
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
