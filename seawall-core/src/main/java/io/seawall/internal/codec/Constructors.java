package io.seawall.internal.codec;

import com.esotericsoftware.kryo.KryoException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls the constructors of the user's classes, whatever their visibility. */
final class Constructors {
  private Constructors() {}

  static Optional<Constructor<?>> find(Class<?> type, Class<?>... parameters) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
        .filter(Constructor::trySetAccessible)
        .findFirst();
  }

  static Object call(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }
}
