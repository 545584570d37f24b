package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.KryoException;
import io.seawall.internal.reflect.ClassFields;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods by which one of the user's classes takes part in Java serialization. */
final class Hooks {
  private static final ClassValue<Hooks> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Hooks computeValue(Class<?> type) {
          return new Hooks(type);
        }
      };

  private final boolean writesItself;
  private final boolean replacesItself;
  private final @Nullable Method readResolve;

  private Hooks(Class<?> type) {
    List<Method> methods =
        ClassFields.of(type).hierarchy().stream()
            .flatMap(declarer -> Arrays.stream(declarer.getDeclaredMethods()))
            .toList();
    writesItself =
        methods.stream()
            .map(Method::getName)
            .anyMatch(Set.of("writeObject", "readObject", "writeExternal")::contains);
    replacesItself = inherited(type, methods, "writeReplace") != null;
    readResolve =
        Serializable.class.isAssignableFrom(type) ? inherited(type, methods, "readResolve") : null;
  }

  static Hooks of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** Whether another object is written in its place, as for a lazy proxy. */
  boolean replacesItself() {
    return replacesItself;
  }

  /** Whether its serialized form may hold more than its fields that are not transient. */
  boolean restoresItself() {
    return writesItself || replacesItself;
  }

  boolean resolves() {
    return readResolve != null;
  }

  /** What {@code readResolve} makes of a new instance. */
  Object resolve(Object read) {
    try {
      return readResolve == null ? read : requireNonNull(readResolve.invoke(read));
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }

  private static @Nullable Method inherited(Class<?> type, List<Method> methods, String name) {
    return methods.stream()
        .filter(it -> it.getName().equals(name) && it.getParameterCount() == 0)
        .findFirst()
        .filter(it -> it.getDeclaringClass() == type || !Modifier.isPrivate(it.getModifiers()))
        .filter(it -> it.getReturnType() == Object.class && it.trySetAccessible())
        .orElse(null);
  }
}
