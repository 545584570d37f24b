package io.seawall.internal.value;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instances that a class keeps in static final fields, and that a copy cannot replace: a
 * singleton, a Kotlin {@code object}, or the members of an enum that is written as a class.
 */
final class Constants {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          ClassFields fields = ClassFields.of(type);
          boolean byIdentity =
              isStateless(type)
                  || (!Types.hasOwnEquals(type)
                      && fields.all().stream().allMatch(it -> Modifier.isFinal(it.getModifiers())));
          return fields.hierarchy().stream()
              .flatMap(declarer -> Arrays.stream(declarer.getDeclaredFields()))
              .filter(it -> Modifier.isStatic(it.getModifiers()))
              .filter(it -> Modifier.isFinal(it.getModifiers()))
              .filter(it -> it.getType().isAssignableFrom(type) && it.getType() != Object.class)
              .filter(
                  it -> (byIdentity || it.getName().equals("INSTANCE")) && it.trySetAccessible())
              .toList();
        }
      };

  private Constants() {}

  static boolean existIn(Class<?> type) {
    return !FIELDS.get(type).isEmpty();
  }

  /** The name of the field that holds this same object, or null. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable String nameOf(Object object) {
    for (Field field : FIELDS.get(object.getClass())) {
      if (ClassFields.get(field, object) == object) {
        return field.getName();
      }
    }
    return null;
  }

  static Object named(Class<?> type, String name) {
    return all(type, name::equals).findFirst().orElseThrow();
  }

  /** The only constant of a class without state, for which the class's name is enough; or null. */
  static @Nullable Object singletonOf(Class<?> type) {
    List<Object> constants = isStateless(type) ? all(type, name -> true).toList() : List.of();
    return constants.size() == 1 ? constants.get(0) : null;
  }

  private static Stream<Object> all(Class<?> type, Predicate<String> names) {
    return FIELDS.get(type).stream()
        .filter(field -> names.test(field.getName()))
        .<Object>map(field -> ClassFields.get(field, type))
        .filter(constant -> constant != null && constant.getClass() == type);
  }

  private static boolean isStateless(Class<?> type) {
    return ClassFields.of(type).all().isEmpty() && !ClassFields.of(type).hasClosedState();
  }
}
