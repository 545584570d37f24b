package io.seawall.internal.reflect;

import com.esotericsoftware.kryo.KryoException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.util.UnsafeUtils;

/** Calls the constructors of the user's classes, whatever their visibility. */
public final class Constructors {
  private Constructors() {}

  public static Optional<Constructor<?>> find(Class<?> type, Class<?>... parameters) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
        .filter(Constructor::trySetAccessible)
        .findFirst();
  }

  /** Makes instances to be filled. A constructor runs only if it has transient fields to set up. */
  public static Supplier<Object> blanksOf(Class<?> type) {
    var constructor = find(type);
    if (ClassFields.of(type).hasTransient() && constructor.isPresent()) {
      return () -> call(constructor.get());
    }
    // Unlike an instantiator's field, what a lambda captures is a constant to the JIT compiler.
    return () -> allocate(type);
  }

  /** An instance on which no constructor has run. */
  public static Object allocate(Class<?> type) {
    try {
      return UnsafeUtils.getUnsafe().allocateInstance(type);
    } catch (InstantiationException e) {
      throw new KryoException(e);
    }
  }

  public static Constructor<?> canonical(Class<?> record) {
    return find(
            record,
            Arrays.stream(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new))
        .orElseThrow();
  }

  /** An instance of a record or a plain class, from the values of its stored fields. */
  public static Object fromFields(Class<?> type, @Nullable Object[] values) {
    if (type.isRecord()) {
      return call(canonical(type), values);
    }
    Object instance = blanksOf(type).get();
    ClassFields.write(ClassFields.of(type).stored(), instance, values);
    return instance;
  }

  /** A component that is {@link NotStored} gets null. */
  public static Object call(Constructor<?> constructor, @Nullable Object... given) {
    int count = constructor.getParameterCount();
    @Nullable Object[] arguments = given.length < count ? Arrays.copyOf(given, count) : given;
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new KryoException(e);
    }
  }
}
