package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Distinguishes a transient field that is only a cache or a helper from one that is a part of its
 * object: one that {@code equals} looks at, or that callers can read and would find empty. A class
 * that is not {@code Serializable} was not designed to lose any of its data.
 */
final class TransientState {
  /** A transient field, and its getter if it has one. */
  private record Property(Field field, @Nullable Method getter) {}

  private static final ClassValue<List<Property>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
          // To compare a lazy collection would load it.
          boolean container =
              Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
          return container || Hooks.of(type).resolves() || UnsupportedTypes.of(type) != null
              ? List.of()
              : ClassFields.of(type).all().stream()
                  .filter(field -> Modifier.isTransient(field.getModifiers()))
                  .map(field -> new Property(field, getterOf(type, field)))
                  .toList();
        }
      };

  private TransientState() {}

  /** Throws if the object would not be the same without its transient fields. */
  static void checkNotNeeded(Object object) {
    Class<?> type = object.getClass();
    Object rebuilt = null;
    for (Property property : PROPERTIES.get(type)) {
      if (!isEmpty(ClassFields.get(property.field, object), property.field.getType())) {
        if (rebuilt == null) {
          rebuilt = Constructors.fromFields(type, ClassFields.of(type).read(object));
        }
        if (isNeeded(property, object, rebuilt)) {
          throw new CodecException(
              type.getName() + " would lose its transient field " + property.field.getName());
        }
      }
    }
  }

  private static boolean isNeeded(Property property, Object original, Object rebuilt) {
    Field field = property.field;
    try {
      if (Types.hasOwnEquals(original.getClass()) && !original.equals(rebuilt)) {
        return true;
      } else if (property.getter != null) {
        return isEmpty(property.getter.invoke(rebuilt), property.getter.getReturnType());
      }
      return (Modifier.isPublic(field.getModifiers()) || holdsUnprotectedData(field, original))
          && isEmpty(ClassFields.get(field, rebuilt), field.getType());
    } catch (ReflectiveOperationException | RuntimeException failsWithoutIt) {
      return true;
    }
  }

  private static boolean holdsUnprotectedData(Field field, Object owner) {
    Object value = requireNonNull(ClassFields.get(field, owner));
    boolean data =
        value instanceof Enum
            || value instanceof Record
            || (value.getClass() != Object.class && JdkSerializers.find(value.getClass()) != null);
    boolean cachedHash = value instanceof Integer number && number == owner.hashCode();
    return data && !cachedHash && !(owner instanceof Serializable);
  }

  private static boolean isEmpty(@Nullable Object value, Class<?> type) {
    return Objects.equals(Types.defaultOf(type), value)
        || (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty());
  }

  private static @Nullable Method getterOf(Class<?> type, Field field) {
    List<String> names = List.of("get" + field.getName(), "is" + field.getName(), field.getName());
    return Arrays.stream(type.getMethods())
        .filter(it -> it.getParameterCount() == 0 && it.getReturnType() != void.class)
        .filter(it -> !Types.isJdk(it.getDeclaringClass()))
        .filter(it -> names.stream().anyMatch(it.getName()::equalsIgnoreCase))
        .filter(Method::trySetAccessible)
        .findFirst()
        .orElse(null);
  }
}
