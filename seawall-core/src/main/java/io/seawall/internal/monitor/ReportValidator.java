package io.seawall.internal.monitor;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what the codec cannot: nulls, and the elements of lists and maps. */
final class ReportValidator {
  private ReportValidator() {}

  /** Whether everything in a record is what its component declares. */
  static boolean isValid(Record record) {
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        if (!fits(component.getAccessor().invoke(record), component.getAnnotatedType())) {
          return false;
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("The records of a report must be public", e);
      }
    }
    return true;
  }

  private static boolean fits(@Nullable Object value, AnnotatedType type) {
    if (value == null) {
      return type.isAnnotationPresent(Nullable.class);
    } else if (type.getType() instanceof Class<?> plain) {
      return plain.isPrimitive()
          || (plain.isInstance(value) && (!(value instanceof Record record) || isValid(record)));
    }
    AnnotatedType[] inner = ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments();
    if (((ParameterizedType) type.getType()).getRawType() == Map.class) {
      return value instanceof Map<?, ?> map
          && allFit(map.keySet(), inner[0])
          && allFit(map.values(), inner[1]);
    }
    return value instanceof List<?> list && allFit(list, inner[0]);
  }

  private static boolean allFit(Collection<?> values, AnnotatedType type) {
    return values.stream().allMatch(value -> fits(value, type));
  }
}
