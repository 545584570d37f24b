package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.cache.support.NullValue;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ReflectionUtils;

/**
 * Detaches a result from its persistence session. Loaded proxies and collections are replaced by
 * plain ones in a copy, because the original may still be managed.
 */
public final class PlainValues {
  private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

  /** The binary codec's own limit. It refuses a deeper value. */
  private static final int MAX_DEPTH = 1000;

  private final Set<Object> toCopy;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  /** Sets and maps are filled last, when the fields that their items hash are set. */
  private final List<Runnable> fills = new ArrayList<>();

  private int depth;

  private PlainValues(Set<Object> toCopy) {
    this.toCopy = toCopy;
  }

  /** Returns the value itself, unless it holds lazy proxies or collections that are all loaded. */
  public static @Nullable Object of(@Nullable Object value) {
    if (value == null || value instanceof NullValue) {
      return null;
    } else if (!LazyProxies.POSSIBLE) {
      return value;
    }
    try {
      ValueGraph graph = new ValueGraph(value);
      if (graph.hasUnloaded || graph.uncopyable != null) {
        return value;
      }
      PlainValues values = new PlainValues(graph.leadingToProxies());
      Object copy = values.copy(value);
      values.fills.forEach(Runnable::run);
      return copy;
    } catch (RuntimeException cannotBeRebuilt) {
      // The codec may still be able to store it.
      return value;
    }
  }

  /**
   * Why the value cannot be copied, or null.
   *
   * @param copiesUnloaded whether the application already has lazy associations that fail on a hit,
   *     as RedisCacheManager gives them. Under an in-memory cache they work once a caller has read
   *     them.
   */
  public static @Nullable String whyNoCopy(Object value, boolean copiesUnloaded) {
    if (!ValueGraph.NEEDED) {
      return null;
    }
    try {
      ValueGraph graph = new ValueGraph(value);
      if (graph.uncopyable != null) {
        return "It holds " + graph.uncopyable + ".";
      }
      return graph.hasUnloaded && !(copiesUnloaded && graph.ownersAreSerializable)
          ? "It holds a lazy association that is not loaded. Fetch that in the query, or return a DTO."
          : null;
    } catch (RuntimeException e) {
      return "It cannot be read: " + e.getClass().getName();
    }
  }

  private @Nullable Object copy(@Nullable Object value) {
    if (value == null || copies.containsKey(value)) {
      return copies.get(value);
    }
    boolean proxy = LazyProxies.isProxy(value);
    Object real = proxy ? requireNonNull(LazyProxies.targetOf(value)) : value;
    if (!(proxy || toCopy.contains(real)) || depth == MAX_DEPTH) {
      return real;
    }
    depth++;
    Object copy = copies.containsKey(real) ? copies.get(real) : copyReal(value, real);
    depth--;
    return copy;
  }

  private Object copyReal(Object value, Object real) {
    Class<?> type = real.getClass();
    if (real instanceof Optional<?> optional) {
      return optional.map(item -> copy(item));
    } else if (real instanceof Object[] array) {
      Object[] copy = remember(value, real, array.clone());
      Arrays.setAll(copy, i -> copy(array[i]));
      return copy;
    } else if (real instanceof Record) {
      return remember(value, real, copyRecord(real));
    }
    boolean replaced = Fields.isJdk(type) || LazyProxies.isCollection(real);
    Object copy = remember(value, real, replaced ? emptyLike(real) : blank(type));
    copyItems(real, copy);
    if (!replaced) {
      Fields.transientOf(type)
          .forEach(it -> ReflectionUtils.setField(it, copy, ReflectionUtils.getField(it, real)));
      for (Field field : Fields.of(type)) {
        ReflectionUtils.setField(field, copy, copy(ReflectionUtils.getField(field, real)));
      }
    }
    return copy;
  }

  @SuppressWarnings("unchecked") // The copy is an empty container of the original's kind.
  private void copyItems(Object real, Object copy) {
    if (Fields.areAllOpen(copy.getClass())) {
      return;
    }
    if (real instanceof Map<?, ?> map) {
      map.forEach(
          (key, item) -> {
            Object copiedKey = copy(key);
            Object copiedItem = copy(item);
            fills.add(() -> ((Map<Object, Object>) copy).put(copiedKey, copiedItem));
          });
    } else if (real instanceof Collection<?> items) {
      List<?> copied = items.stream().map(item -> copy(item)).toList();
      Runnable fill = () -> ((Collection<Object>) copy).addAll(copied);
      if (copy instanceof List) {
        fill.run();
      } else {
        fills.add(fill);
      }
    }
  }

  private Object copyRecord(Object record) {
    RecordComponent[] components = record.getClass().getRecordComponents();
    int outerFills = fills.size();
    Object[] parts =
        Arrays.stream(components)
            .map(it -> requireNonNull(ReflectionUtils.findField(record.getClass(), it.getName())))
            .peek(ReflectionUtils::makeAccessible)
            .map(field -> copy(ReflectionUtils.getField(field, record)))
            .toArray();
    // The constructor may copy or check its collections, so they are filled first.
    List<Runnable> ownFills = fills.subList(outerFills, fills.size());
    ownFills.forEach(Runnable::run);
    ownFills.clear();
    return BeanUtils.instantiateClass(BeanUtils.getResolvableConstructor(record.getClass()), parts);
  }

  private <T> T remember(Object value, Object real, T copy) {
    copies.put(value, copy);
    copies.put(real, copy);
    return copy;
  }

  private static Object blank(Class<?> type) {
    return Fields.areAllOpen(type) ? OBJENESIS.newInstance(type) : BeanUtils.instantiateClass(type);
  }

  private static Object emptyLike(Object container) {
    if (container instanceof SortedMap<?, ?> map) {
      return new TreeMap<>(map.comparator());
    } else if (container instanceof SortedSet<?> set) {
      return new TreeSet<>(set.comparator());
    } else if (container instanceof Map) {
      return new LinkedHashMap<>();
    }
    return container instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
  }
}
