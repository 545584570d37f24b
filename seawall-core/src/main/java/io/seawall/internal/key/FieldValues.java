package io.seawall.internal.key;

import java.lang.reflect.Array;
import java.time.DateTimeException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes values to put in the field of a key's copy. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
final class FieldValues {
  private FieldValues() {}

  /** Values that differ slightly, as an {@code equals} that rounds, cuts or sorts would ignore. */
  static List<?> near(@Nullable Object value) {
    if (value instanceof Integer number) {
      return List.of(number + 1, number - 1);
    } else if (value instanceof Long number) {
      return List.of(number + 1, number - 1);
    } else if (value instanceof Double number) {
      return List.of(Math.nextUp(number), Math.nextDown(number));
    } else if (value instanceof String text) {
      return List.of(text + "0");
    } else if (value instanceof Temporal time) {
      return nearTime(time);
    } else if (value instanceof Date date) {
      return List.of(moved(date, 1), moved(date, -1));
    }
    List<@Nullable Object> reversed = itemsOf(value);
    if (value == null || reversed == null || reversed.size() < 2) {
      return List.of();
    }
    // A palindrome is its own reverse.
    List<@Nullable Object> rotated = new ArrayList<>(reversed);
    Collections.rotate(rotated, 1);
    Collections.reverse(reversed);
    return List.of(like(value, reversed), like(value, rotated));
  }

  /** A copy that no change of the value can reach, if that is simple to make. */
  static @Nullable Object snapshotOr(@Nullable Object value, @Nullable Object otherwise) {
    if (value == null || KeyIdentity.isIdentity(value)) {
      return value;
    } else if (value instanceof Date date) {
      return date.clone();
    }
    List<@Nullable Object> items = itemsOf(value);
    return items != null && items.stream().allMatch(it -> it == null || KeyIdentity.isIdentity(it))
        ? like(value, items)
        : otherwise;
  }

  private static List<?> nearTime(Temporal time) {
    ChronoUnit unit = time.isSupported(ChronoUnit.NANOS) ? ChronoUnit.NANOS : ChronoUnit.DAYS;
    try {
      return time.isSupported(unit) ? List.of(time.plus(1, unit), time.minus(1, unit)) : List.of();
    } catch (DateTimeException atTheEndOfItsRange) {
      return List.of();
    }
  }

  private static Date moved(Date date, int millis) {
    Date moved = (Date) date.clone();
    moved.setTime(date.getTime() + millis);
    return moved;
  }

  /** A new list of the items of a list or an array, and null for any other value. */
  private static @Nullable List<@Nullable Object> itemsOf(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return new ArrayList<>(list);
    } else if (value == null || !value.getClass().isArray()) {
      return null;
    }
    List<@Nullable Object> items = new ArrayList<>();
    IntStream.range(0, Array.getLength(value)).forEach(i -> items.add(Array.get(value, i)));
    return items;
  }

  private static Object like(Object listOrArray, List<@Nullable Object> items) {
    if (listOrArray instanceof List) {
      return listOrArray instanceof LinkedList ? new LinkedList<>(items) : items;
    }
    Object array = Array.newInstance(listOrArray.getClass().getComponentType(), items.size());
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
    return array;
  }
}
