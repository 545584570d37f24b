package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The objects in a result, as far as they can be reached without loading anything. */
final class ValueGraph {
  private static final @Nullable Method IS_MOCK = findIsMock();

  /** Whether a result can hold anything that this class looks for. */
  static final boolean NEEDED = LazyProxies.POSSIBLE || IS_MOCK != null;

  /** Each object, and those that refer to it. */
  private final IdentityHashMap<Object, List<Object>> owners = new IdentityHashMap<>();

  private final List<Object> proxies = new ArrayList<>();

  /** Whether a Hibernate proxy or collection is not loaded. A copy of one fails when it is read. */
  boolean hasUnloaded;

  /** Whether the owners of all those are serializable. */
  boolean ownersAreSerializable = true;

  /** Describes a part that cannot be copied, or is null. */
  @Nullable String uncopyable;

  ValueGraph(Object value) {
    Deque<Object> pending = new ArrayDeque<>(List.of(value));
    owners.put(value, new ArrayList<>());
    while (!pending.isEmpty() && uncopyable == null) {
      Object owner = pending.pop();
      partsOf(owner)
          .filter(part -> part != null && !(isLeaf(part) && Fields.isJdk(part.getClass())))
          .forEach(
              part -> {
                if (!owners.containsKey(part)) {
                  pending.push(part);
                }
                owners.computeIfAbsent(part, first -> new ArrayList<>(1)).add(owner);
              });
    }
  }

  /** The proxies and persistent collections, and everything that leads to one. */
  Set<Object> leadingToProxies() {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(proxies);
    for (Object next = pending.poll(); next != null; next = pending.poll()) {
      if (found.add(next)) {
        pending.addAll(requireNonNull(owners.get(next)));
      }
    }
    return found;
  }

  private Stream<?> partsOf(Object value) {
    if (IS_MOCK != null
        && Boolean.TRUE.equals(ReflectionUtils.invokeMethod(IS_MOCK, null, value))) {
      uncopyable = "a mock";
      return Stream.empty();
    } else if (!LazyProxies.isLoaded(value)) {
      hasUnloaded = true;
      ownersAreSerializable &=
          requireNonNull(owners.get(value)).stream().allMatch(Serializable.class::isInstance);
      return Stream.empty();
    } else if (LazyProxies.isProxy(value)) {
      proxies.add(value);
      Object real = LazyProxies.targetOf(value);
      uncopyable = real == null ? "a lazy association that is not loaded" : null;
      return Stream.ofNullable(real);
    } else if (LazyProxies.isCollection(value)) {
      proxies.add(value);
    }
    return isLeaf(value) ? Stream.empty() : contentOf(value);
  }

  private Stream<?> contentOf(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream();
    } else if (value instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (value instanceof Object[] array) {
      return Arrays.stream(array);
    } else if (value instanceof Optional<?> optional) {
      return optional.stream();
    }
    List<Field> fields = Fields.of(value.getClass());
    if (!fields.stream().allMatch(field -> LazyProxies.isLoaded(value, field))) {
      uncopyable = "a lazy attribute that is not loaded";
    }
    return fields.stream().map(field -> ReflectionUtils.getField(field, value));
  }

  private static boolean isLeaf(Object value) {
    boolean container =
        value instanceof Collection
            || value instanceof Map
            || value instanceof Optional
            || value instanceof Object[];
    return value instanceof Enum || !(container || Fields.areAllOpen(value.getClass()));
  }

  /** Mockito keeps a mock's behaviour outside its fields, so a copy would be no mock. */
  private static @Nullable Method findIsMock() {
    String name = "org.mockito.internal.util.MockUtil";
    ClassLoader loader = ValueGraph.class.getClassLoader();
    return ClassUtils.isPresent(name, loader)
        ? ReflectionUtils.findMethod(
            ClassUtils.resolveClassName(name, loader), "isMock", Object.class)
        : null;
  }
}
