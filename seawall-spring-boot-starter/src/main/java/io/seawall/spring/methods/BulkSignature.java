package io.seawall.spring.methods;

import io.seawall.spring.CacheableEach;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.CollectionFactory;
import org.springframework.core.ResolvableType;

/**
 * Where a {@link CacheableEach} method takes its ids, and how it returns its rows.
 *
 * @param idsAt the index of the one parameter that can hold the ids, or -1
 */
public record BulkSignature(
    CacheableEach declared, int idsAt, ResolvableType idsType, ResolvableType resultType) {

  static BulkSignature of(CacheableEach declared, Method method, Class<?> beanClass) {
    Class<?>[] types = method.getParameterTypes();
    int[] found = IntStream.range(0, types.length).filter(i -> isCollection(types[i])).toArray();
    return new BulkSignature(
        declared,
        found.length == 1 ? found[0] : -1,
        found.length == 1
            ? ResolvableType.forMethodParameter(method, found[0], beanClass)
            : ResolvableType.NONE,
        ResolvableType.forMethodReturnType(method, beanClass));
  }

  /** What is wrong with the method, as a sentence; or null. */
  @Nullable String mistake() {
    if (idsAt < 0) {
      return "Give it exactly one parameter that is a collection, for the ids.";
    } else if (!returnsMap() && !isCollection(resultType.toClass())) {
      return "Let it return a Map or a collection, and not a future or a reactive type.";
    }
    return declared.batchSize() > 0 ? null : "Set its batchSize to 1 or more.";
  }

  public boolean returnsMap() {
    return Map.class.isAssignableFrom(resultType.toClass());
  }

  ResolvableType rowType() {
    return returnsMap() ? resultType.asMap().getGeneric(1) : itemType(resultType);
  }

  Class<?> idClass() {
    return itemType(idsType).toClass();
  }

  /** The ids as the method takes them. */
  public Object argumentOf(Collection<Object> ids) {
    return collect(idsType, ids);
  }

  /** The rows, by id, as the method returns them. */
  public Object resultOf(Map<Object, Object> rows) {
    if (!returnsMap()) {
      return collect(resultType, rows.values());
    } else if (resultType.toClass().isInstance(rows)) {
      return rows;
    }
    Map<Object, Object> result =
        CollectionFactory.createMap(
            resultType.toClass(), resultType.asMap().resolveGeneric(0), rows.size());
    result.putAll(rows);
    return result;
  }

  private static Object collect(ResolvableType type, Collection<Object> items) {
    Collection<Object> result =
        type.toClass().isAssignableFrom(ArrayList.class)
            ? new ArrayList<>(items.size())
            : CollectionFactory.createCollection(
                type.toClass(), itemType(type).toClass(), items.size());
    result.addAll(items);
    return result;
  }

  private static ResolvableType itemType(ResolvableType type) {
    return type.as(Iterable.class).getGeneric();
  }

  private static boolean isCollection(Class<?> type) {
    return type == Iterable.class || Collection.class.isAssignableFrom(type);
  }
}
