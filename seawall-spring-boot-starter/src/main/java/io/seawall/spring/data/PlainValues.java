package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ReflectionUtils;

/**
 * Frees a result from its persistence session. Loaded proxies and collections are replaced by plain
 * ones in a copy, because the original may still be managed. Unloaded ones are refused.
 */
public final class PlainValues {
  private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

  /** The binary codec's own limit. What lies deeper is left for it to refuse. */
  private static final int MAX_DEPTH = 1000;

  /** A result holds something that has not been loaded. */
  public static final class HalfLoadedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    HalfLoadedException(Object owner, Object place) {
      super(
          ("The result of %s cannot be cached, because %s is lazy and not loaded. Fetch it in the"
                  + " query (a fetch join, an entity graph, fetchType=eager), or return a DTO.")
              .formatted(owner, place));
    }
  }

  private final Object owner;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  /** Sets and maps are filled last, when the fields behind their items' hash codes are set. */
  private final List<Runnable> fills = new ArrayList<>();

  private int depth;

  private PlainValues(Object owner) {
    this.owner = owner;
  }

  /**
   * Returns the value itself, unless it holds a stand-in.
   *
   * @param owner the method or cache to name in an error
   */
  public static @Nullable Object of(@Nullable Object value, Object owner) {
    if (value == null || !Lazies.POSSIBLE) {
      return value;
    }
    PlainValues values = new PlainValues(owner);
    if (!values.holdsStandIn(value)) {
      return value;
    }
    Object copy = values.copy(value, "the result itself");
    values.fills.forEach(Runnable::run);
    return copy;
  }

  private boolean holdsStandIn(Object value) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Object next = pending.pop();
      if (isLeaf(next) || !seen.add(next)) {
        continue;
      } else if (Lazies.isProxy(next) || Lazies.isCollection(next)) {
        return true;
      }
      parts(next).filter(Objects::nonNull).forEach(pending::push);
    }
    return false;
  }

  private Stream<?> parts(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream();
    } else if (value instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (value instanceof Object[] array) {
      return Arrays.stream(array);
    } else if (value instanceof Optional<?> optional) {
      return optional.stream();
    }
    return Fields.of(value.getClass()).stream().map(field -> read(value, field));
  }

  private @Nullable Object read(Object value, Field field) {
    if (!Lazies.isLoaded(value, field)) {
      throw new HalfLoadedException(owner, name(field));
    }
    return ReflectionUtils.getField(field, value);
  }

  private @Nullable Object copy(@Nullable Object value, String place) {
    if (value == null || isLeaf(value) || depth == MAX_DEPTH) {
      return value;
    } else if (copies.containsKey(value)) {
      return copies.get(value);
    }
    Object real = Lazies.isProxy(value) ? Lazies.behind(value) : value;
    if (real == null || !Lazies.isLoaded(real)) {
      throw new HalfLoadedException(owner, place);
    }
    depth++;
    Object copy = copies.containsKey(real) ? copies.get(real) : copyReal(value, real, place);
    depth--;
    return copy;
  }

  private Object copyReal(Object value, Object real, String place) {
    Class<?> type = real.getClass();
    if (real instanceof Optional<?> optional) {
      return optional.map(item -> copy(item, place));
    } else if (real instanceof Object[] array) {
      Object[] copy = remember(value, real, array.clone());
      Arrays.setAll(copy, i -> copy(array[i], place));
      return copy;
    } else if (real instanceof Record) {
      return remember(value, real, copyRecord(real));
    }
    boolean replaced = Fields.isJdk(type) || Lazies.isCollection(real);
    Object copy = remember(value, real, replaced ? emptyLike(real) : blank(type));
    copyItems(real, copy, place);
    for (Field field : replaced ? List.<Field>of() : Fields.of(type)) {
      ReflectionUtils.setField(field, copy, copy(read(real, field), name(field)));
    }
    return copy;
  }

  @SuppressWarnings("unchecked") // The copy is an empty container of the original's kind.
  private void copyItems(Object real, Object copy, String place) {
    if (Fields.areAllOpen(copy.getClass())) {
      return;
    }
    if (real instanceof Map<?, ?> map) {
      map.forEach(
          (key, item) -> {
            Object copiedKey = copy(key, place);
            Object copiedItem = copy(item, place);
            fills.add(() -> ((Map<Object, Object>) copy).put(copiedKey, copiedItem));
          });
    } else if (real instanceof Collection<?> items) {
      List<?> copied = items.stream().map(item -> copy(item, place)).toList();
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
            .map(field -> copy(read(record, field), name(field)))
            .toArray();
    // The constructor may copy or check its collections, so they cannot wait.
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

  private static boolean isLeaf(Object value) {
    boolean container =
        value instanceof Collection
            || value instanceof Map
            || value instanceof Optional
            || value instanceof Object[];
    return value instanceof Enum || !(container || Fields.areAllOpen(value.getClass()));
  }

  private static String name(Field field) {
    return field.getDeclaringClass().getSimpleName() + "." + field.getName();
  }
}
