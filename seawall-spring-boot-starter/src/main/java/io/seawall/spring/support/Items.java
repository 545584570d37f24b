package io.seawall.spring.support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Reads the result of an expression that may name several things. */
public final class Items {
  private Items() {}

  /** The items of a collection or an array, a map's keys, or else the one value. None is null. */
  public static List<Object> of(@Nullable Object value) {
    List<Object> items = new ArrayList<>();
    if (value instanceof Iterable<?> all) {
      all.forEach(items::add);
    } else if (value instanceof Map<?, ?> map) {
      items.addAll(map.keySet());
    } else if (ObjectUtils.isArray(value)) {
      Collections.addAll(items, ObjectUtils.toObjectArray(value));
    } else {
      items.add(value);
    }
    items.removeIf(Objects::isNull);
    return items;
  }

  /** The texts of a list of values, each of which may itself name several things. */
  public static List<String> texts(Object values) {
    return of(values).stream()
        .flatMap(value -> of(value).stream())
        .map(Object::toString)
        .distinct()
        .toList();
  }
}
