package io.seawall.internal.value;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads, through public methods alone, what the JDK's collections keep in closed fields. */
@SuppressWarnings({"unchecked", "JdkObsolete"})
final class CollectionViews {
  private CollectionViews() {}

  /** A plain collection or map with the contents and the order of a view or a wrapper. */
  static Object of(Object view) {
    return ContainerSerializer.filled(emptyLike(view), ContainerSerializer.items(view));
  }

  /** What a container sorts by; null for natural order or none. */
  static @Nullable Comparator<Object> comparator(Object container) {
    Comparator<?> comparator = null;
    if (container instanceof SortedMap<?, ?> map) {
      comparator = map.comparator();
    } else if (container instanceof SortedSet<?> set) {
      comparator = set.comparator();
    } else if (container instanceof PriorityQueue<?> queue) {
      comparator = queue.comparator();
    }
    return (Comparator<Object>) comparator;
  }

  /** Some constant of the enum that an EnumSet or EnumMap is for, even when it is empty. */
  static Object anyConstant(Object container) {
    Object[] items = ContainerSerializer.items(container);
    if (items.length > 0) {
      return items[0];
    }
    // Only its serialized form names the enum of an empty EnumMap.
    List<Class<?>> named = new ArrayList<>();
    try (var out =
        new ObjectOutputStream(OutputStream.nullOutputStream()) {
          @Override
          protected void annotateClass(Class<?> type) {
            named.add(type);
          }
        }) {
      out.writeObject(container);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return named.stream().filter(Class::isEnum).findFirst().orElseThrow().getEnumConstants()[0];
  }

  private static Object emptyLike(Object view) {
    if (view instanceof SortedMap) {
      return new TreeMap<>(comparator(view));
    } else if (view instanceof SortedSet) {
      return new TreeSet<>(comparator(view));
    } else if (view instanceof Map<?, ?> map) {
      var keys = map.keySet().spliterator();
      return isSorted(keys) ? new TreeMap<>(keys.getComparator()) : new LinkedHashMap<>();
    } else if (view instanceof Set<?> set) {
      var keys = set.spliterator();
      return isSorted(keys) ? new TreeSet<>(keys.getComparator()) : new LinkedHashSet<>();
    }
    return view instanceof List && !(view instanceof RandomAccess)
        ? new LinkedList<>()
        : new ArrayList<>();
  }

  /** A wrapper hides that it wraps a sorted set, but returns that set's spliterator. */
  private static boolean isSorted(Spliterator<?> keys) {
    return keys.hasCharacteristics(Spliterator.SORTED);
  }
}
