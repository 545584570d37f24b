package io.seawall.internal.value;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Types;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two values differ in content. What {@code equals} calls equal is equal. What it
 * does not is compared part by part, because a class may have no {@code equals}, or hold an array
 * or another object that has none. The order of a map or a set is no content.
 */
public final class ValueComparison {
  private static final int MAX_STEPS = 100_000;

  /** The pairs that are being compared. Meeting one again closes a cycle. */
  private final IdentityHashMap<Object, Object> open = new IdentityHashMap<>();

  private int steps;

  private ValueComparison() {}

  /** True only if a difference is certain. Values that are too large to compare give false. */
  public static boolean differ(@Nullable Object one, @Nullable Object other) {
    try {
      return !new ValueComparison().same(one, other);
    } catch (RuntimeException | StackOverflowError cannotBeCompared) {
      return false;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean same(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return one == other;
    }
    if (++steps > MAX_STEPS || open.get(one) == other || Objects.deepEquals(one, other)) {
      return true;
    }
    open.put(one, other);
    boolean same = sameParts(one, other);
    open.remove(one);
    return same || steps > MAX_STEPS;
  }

  private boolean sameParts(Object one, Object other) {
    if (one instanceof Map<?, ?> map && other instanceof Map<?, ?> otherMap) {
      return sameInAnyOrder(pairsOf(map), pairsOf(otherMap));
    } else if (one instanceof List<?> list && other instanceof List<?> otherList) {
      return sameInOrder(list.toArray(), otherList.toArray());
    } else if (one instanceof Collection<?> items && other instanceof Collection<?> otherItems) {
      return sameInAnyOrder(items, otherItems);
    } else if (one instanceof Object[] array && other instanceof Object[] otherArray) {
      return sameInOrder(array, otherArray);
    }
    return one.getClass() == other.getClass() && sameInstances(one, other);
  }

  private boolean sameInstances(Object one, Object other) {
    Class<?> type = one.getClass();
    if (one instanceof Optional<?> optional) {
      return same(optional.orElse(null), ((Optional<?>) other).orElse(null));
    } else if (one instanceof Map.Entry<?, ?> entry) {
      return same(pairOf(entry), pairOf((Map.Entry<?, ?>) other));
    } else if (type.isArray() || one instanceof Enum) {
      return false;
    } else if (Types.isJdk(type)) {
      // Its fields are closed, so without an equals nothing shows a difference.
      return !Types.hasOwnEquals(type);
    }
    ClassFields fields = ClassFields.of(type);
    return sameInOrder(fields.read(one), fields.read(other));
  }

  private boolean sameInOrder(@Nullable Object[] items, @Nullable Object[] others) {
    boolean same = items.length == others.length;
    for (int i = 0; same && i < items.length; i++) {
      same = same(items[i], others[i]);
    }
    return same;
  }

  /** Items that come in the same order take one step each. */
  private boolean sameInAnyOrder(Collection<?> items, Collection<?> others) {
    if (items.size() != others.size()) {
      return false;
    }
    Deque<Optional<?>> unmatched = new ArrayDeque<>();
    others.forEach(item -> unmatched.add(Optional.ofNullable(item)));
    return items.stream().allMatch(item -> removeMatch(item, unmatched.iterator()));
  }

  private boolean removeMatch(@Nullable Object item, Iterator<Optional<?>> candidates) {
    while (candidates.hasNext()) {
      if (same(item, candidates.next().orElse(null))) {
        candidates.remove();
        return true;
      }
    }
    return false;
  }

  private static List<?> pairsOf(Map<?, ?> map) {
    return map.entrySet().stream().map(ValueComparison::pairOf).toList();
  }

  private static List<?> pairOf(Map.Entry<?, ?> entry) {
    return Arrays.asList(entry.getKey(), entry.getValue());
  }
}
