package io.seawall.internal.value;

import com.esotericsoftware.kryo.Registration;
import io.seawall.internal.reflect.ClassFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether anything in a value can be changed without reflection. In doubt, the value counts
 * as mutable.
 */
final class Immutability {
  /** For each class, how to get an instance's parts if it can never have others. */
  private static final ClassValue<Optional<Function<Object, @Nullable Object[]>>> FIXED_PARTS =
      new ClassValue<>() {
        @Override
        protected Optional<Function<Object, @Nullable Object[]>> computeValue(Class<?> type) {
          return Optional.ofNullable(splitterOf(type));
        }
      };

  private Immutability() {}

  static boolean holdsFor(Object value) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
    Deque<Object> pending = new ArrayDeque<>(4);
    for (Object next = value; next != null; next = pending.poll()) {
      if (isLeaf(next) || !seen.add(next)) {
        continue;
      }
      var splitter = FIXED_PARTS.get(next.getClass());
      if (splitter.isEmpty()) {
        return false;
      }
      for (Object part : splitter.get().apply(next)) {
        if (part != null && !isLeaf(part)) {
          pending.push(part);
        }
      }
    }
    return true;
  }

  private static boolean isLeaf(Object object) {
    return object instanceof Enum || JdkSerializers.isScalar(object.getClass());
  }

  private static @Nullable Function<Object, @Nullable Object[]> splitterOf(Class<?> type) {
    Registration registration = JdkSerializers.find(type);
    if (registration != null) {
      return registration.getSerializer() instanceof PartsSerializer parts && parts.hasFixedParts()
          ? parts::parts
          : null;
    }
    ClassFields fields = ClassFields.of(type);
    boolean fixed =
        !type.isArray()
            && (fields.jdkBase() == Object.class || fields.jdkBase() == Record.class)
            && fields.accessible()
            && fields.all().stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    List<Field> open =
        fields.all().stream().filter(field -> !field.getType().isPrimitive()).toList();
    return fixed ? owner -> ClassFields.read(open, owner) : null;
  }
}
