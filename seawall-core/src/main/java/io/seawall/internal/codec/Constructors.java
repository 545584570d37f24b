package io.seawall.internal.codec;

import com.esotericsoftware.kryo.KryoException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.util.UnsafeUtils;

/** Calls the constructors of the user's classes, whatever their visibility. */
final class Constructors {
  private Constructors() {}

  static Optional<Constructor<?>> find(Class<?> type, Class<?>... parameters) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
        .filter(Constructor::trySetAccessible)
        .findFirst();
  }

  /** Makes instances to be filled. A constructor runs only if it has transient fields to set up. */
  static Supplier<Object> blanksOf(Class<?> type) {
    var constructor = find(type);
    if (Layout.of(type).hasTransient() && constructor.isPresent()) {
      return () -> call(constructor.get());
    }
    // Unlike an instantiator's field, what a lambda captures is a constant to the JIT compiler.
    return () -> {
      try {
        return UnsafeUtils.getUnsafe().allocateInstance(type);
      } catch (InstantiationException e) {
        throw new KryoException(e);
      }
    };
  }

  static Object call(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }
}
