package io.seawall.internal.value;

import static java.lang.invoke.MethodType.methodType;

import com.esotericsoftware.kryo.KryoException;
import io.seawall.internal.concurrent.Handles;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;

/**
 * Makes a new instance with another's numbers, strings and other fields that can only hold what is
 * immutable. The steps are joined into one method handle, which the JVM compiles like a
 * hand-written copy constructor.
 */
final class ScalarCopier {
  private static final MethodType TO_FROM = methodType(void.class, Object.class, Object.class);
  private static final ClassValue<ScalarCopier> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ScalarCopier computeValue(Class<?> type) {
          return new ScalarCopier(type);
        }
      };

  private final MethodHandle copy;

  private ScalarCopier(Class<?> type) {
    List<Field> fields = ClassFields.of(type).all().stream().filter(ScalarCopier::covers).toList();
    MethodHandle first =
        MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object.class);
    copy =
        MethodHandles.foldArguments(
            MethodHandles.foldArguments(first, assignments(fields)),
            Handles.of(Constructors.blanksOf(type)));
  }

  static ScalarCopier of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** A {@code BigDecimal} is left out, because a subclass of it may be mutable. */
  static boolean covers(Field field) {
    return JdkSerializers.isScalar(field.getType())
        && Modifier.isFinal(field.getType().getModifiers())
        && !Modifier.isTransient(field.getModifiers())
        && !field.isSynthetic();
  }

  Object copy(Object original) {
    return Handles.apply(copy, original);
  }

  /** Joins them by halves, so that a wide class needs no deep stack. */
  private static MethodHandle assignments(List<Field> fields) {
    if (fields.size() < 2) {
      return fields.isEmpty() ? MethodHandles.empty(TO_FROM) : assignment(fields.get(0));
    }
    int half = fields.size() / 2;
    return MethodHandles.foldArguments(
        assignments(fields.subList(half, fields.size())), assignments(fields.subList(0, half)));
  }

  private static MethodHandle assignment(Field field) {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      return MethodHandles.filterArguments(
              lookup.unreflectSetter(field), 1, lookup.unreflectGetter(field))
          .asType(TO_FROM);
    } catch (IllegalAccessException e) {
      throw new KryoException(e);
    }
  }
}
