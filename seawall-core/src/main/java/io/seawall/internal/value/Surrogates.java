package io.seawall.internal.value;

import com.esotericsoftware.kryo.Registration;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.io.Serializable;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Substitutes for the objects that Java serialization would reject or restore wrongly: an object
 * that is not {@code Serializable} or whose superclass is not, and a {@linkplain Constants
 * constant}. A surrogate is an array, so the stored format contains the name of no class of
 * Seawall's, and those may be renamed or moved.
 *
 * <pre>
 * marker, class, values of its fields
 * marker, class, constant's name
 * marker, id in JdkSerializers, parts
 * </pre>
 */
final class Surrogates {
  private static final String MARKER = "\0surrogate";

  private Surrogates() {}

  /** What to write in the object's place, or null if it can be written itself. */
  static Object @Nullable [] of(Object object) {
    Class<?> type = object.getClass();
    if (isSurrogate(object)) {
      throw new CodecException("A cycle leads back to an object that is not Serializable");
    } else if (object instanceof Enum || type.isArray()) {
      return null;
    } else if (Types.isJdk(type)) {
      Registration registration = object instanceof Serializable ? null : JdkSerializers.find(type);
      return registration != null && registration.getSerializer() instanceof PartsSerializer holder
          ? new Object[] {MARKER, registration.getId(), holder.parts(object)}
          : null;
    }
    String constant = Constants.nameOf(object);
    if (constant != null) {
      return new Object[] {MARKER, type, constant};
    }
    checkEnclosingObjects(object);
    TransientState.checkNotNeeded(object);
    return needsSurrogate(type)
        ? new Object[] {MARKER, type, ClassFields.of(type).read(object)}
        : null;
  }

  /** The object that a surrogate represents, and any other object itself. */
  static Object resolve(Object read) {
    if (!isSurrogate(read)) {
      return read;
    }
    Object[] surrogate = (Object[]) read;
    if (surrogate[1] instanceof Integer id) {
      return ((PartsSerializer) JdkSerializers.byId(id).getSerializer())
          .join((Object[]) surrogate[2]);
    }
    Class<?> type = (Class<?>) surrogate[1];
    if (surrogate[2] instanceof String constant) {
      return Constants.named(type, constant);
    } else if (!needsSurrogate(type)) {
      throw new CodecException(
          "The bytes are damaged: they do not match the class " + type.getName());
    }
    return Hooks.of(type).resolve(Constructors.fromFields(type, (Object[]) surrogate[2]));
  }

  private static boolean isSurrogate(Object object) {
    return object instanceof Object[] array && array.length == 3 && MARKER.equals(array[0]);
  }

  /** Java serialization silently drops the fields of a superclass that is not serializable. */
  private static boolean needsSurrogate(Class<?> type) {
    ClassFields fields = ClassFields.of(type);
    boolean whole =
        Serializable.class.isAssignableFrom(type)
            && (Hooks.of(type).restoresItself()
                || fields.stored().stream()
                    .allMatch(it -> Serializable.class.isAssignableFrom(it.getDeclaringClass())));
    return !whole && !fields.hasClosedState() && UnsupportedTypes.of(type) == null;
  }

  /** An inner class must not take the service that made it to Redis, with all its settings. */
  private static void checkEnclosingObjects(Object object) {
    for (Field field : ClassFields.of(object.getClass()).stored()) {
      if (field.isSynthetic()
          && !Serializable.class.isAssignableFrom(field.getType())
          && field.getName().startsWith("this$")) {
        throw new CodecException(
            object.getClass().getName()
                + " is an inner class that refers to its enclosing instance");
      }
    }
  }
}
