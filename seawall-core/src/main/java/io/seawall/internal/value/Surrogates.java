package io.seawall.internal.value;

import com.esotericsoftware.kryo.Registration;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.io.Serializable;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Carries through Java serialization what it would refuse or get wrong: an object that is not
 * {@code Serializable} or whose superclass is not, and a {@linkplain Constants constant}. A
 * surrogate is an array, so that no class of Seawall's is a part of the format.
 *
 * <pre>
 * mark, class, values of its fields     mark, class, constant's name     mark, id of a JDK form, parts
 * </pre>
 */
final class Surrogates {
  private static final String MARK = "\0surrogate";

  private Surrogates() {}

  /** What to write in the object's place, or null if it can be written itself. */
  static Object @Nullable [] of(Object object) {
    Class<?> type = object.getClass();
    if (isSurrogate(object)) {
      throw new CodecException("A cycle leads back to an object that is not Serializable");
    } else if (object instanceof Enum || type.isArray()) {
      return null;
    } else if (Types.isJdk(type)) {
      Registration form = object instanceof Serializable ? null : JdkSerializers.find(type);
      return form != null && form.getSerializer() instanceof PartsSerializer holder
          ? new Object[] {MARK, form.getId(), holder.parts(object)}
          : null;
    }
    String constant = Constants.nameOf(object);
    if (constant != null) {
      return new Object[] {MARK, type, constant};
    }
    checkEnclosingObjects(object);
    TransientState.checkNotNeeded(object);
    return needsSurrogate(type)
        ? new Object[] {MARK, type, ClassFields.of(type).read(object)}
        : null;
  }

  /** The object that a surrogate stands for, and any other object itself. */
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
      throw new CodecException("The bytes are damaged: they misdescribe " + type.getName());
    }
    return Hooks.of(type).resolve(Constructors.fromFields(type, (Object[]) surrogate[2]));
  }

  private static boolean isSurrogate(Object object) {
    return object instanceof Object[] array && array.length == 3 && MARK.equals(array[0]);
  }

  /** Java serialization silently drops the fields of a superclass that is not serializable. */
  private static boolean needsSurrogate(Class<?> type) {
    ClassFields layout = ClassFields.of(type);
    boolean whole =
        Serializable.class.isAssignableFrom(type)
            && (Hooks.of(type).restoresItself()
                || layout.stored().stream()
                    .allMatch(it -> Serializable.class.isAssignableFrom(it.getDeclaringClass())));
    return !whole && !layout.hasClosedState() && UnsupportedTypes.of(type) == null;
  }

  /** An inner class must not take the service that made it to Redis, with all its settings. */
  private static void checkEnclosingObjects(Object object) {
    for (Field field : ClassFields.of(object.getClass()).stored()) {
      if (field.isSynthetic()
          && !Serializable.class.isAssignableFrom(field.getType())
          && field.getName().startsWith("this$")) {
        throw new CodecException(
            object.getClass().getName() + " is an inner class that holds on to its surroundings");
      }
    }
  }
}
