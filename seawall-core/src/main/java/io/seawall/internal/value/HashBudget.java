package io.seawall.internal.value;

import com.esotericsoftware.kryo.Registration;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Records;
import io.seawall.internal.reflect.Types;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work of hashing the keys in one stored value. A list hashes a shared element at each
 * occurrence, so sixty lists that each hold the next one twice fit in a few hundred bytes and take
 * centuries to go into a set. A list that holds itself overflows the stack.
 */
final class HashBudget {
  private static final long STEPS = 1 << 24;
  private static final long STEPS_PER_BYTE = 8;
  private static final Object[] NONE = {};

  /** Whether a class has a hashCode of the JDK's or the compiler's that may visit its parts. */
  private static final ClassValue<Boolean> HASHES_PARTS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          Class<?> declarer = Types.declarerOf(type, "hashCode");
          return type.isRecord()
              ? Records.isPlain(type)
              : declarer != Object.class && Types.isJdk(declarer);
        }
      };

  private long left;

  HashBudget(int bytes) {
    left = STEPS + STEPS_PER_BYTE * bytes;
  }

  /**
   * Charges the budget for the keys among the items of a set or a map, before they are hashed.
   *
   * @param container the set or map if it exists yet; a key that leads to it would contain itself
   */
  void spend(Class<?> type, @Nullable Object container, @Nullable Object[] items) {
    boolean map = Map.class.isAssignableFrom(type);
    if (map || Set.class.isAssignableFrom(type)) {
      for (int i = 0; i < items.length; i += map ? 2 : 1) {
        visit(items[i], container, 0);
      }
    }
  }

  /** Charges the budget for an object that may be hashed next. */
  void spend(Object object) {
    visit(object, null, 0);
  }

  @SuppressWarnings("ReferenceEquality")
  private void visit(@Nullable Object object, @Nullable Object container, int depth) {
    if (--left < 0 || depth > ValueLimits.MAX_DEPTH || (object != null && object == container)) {
      throw new CodecException(
          "A set or map has keys that contain themselves, or share too many parts to be hashed."
              + " Use simpler keys.");
    }
    if (object != null && HASHES_PARTS.get(object.getClass())) {
      for (Object part : partsOf(object)) {
        visit(part, container, depth + 1);
      }
    }
  }

  private static @Nullable Object[] partsOf(Object object) {
    if (object instanceof Record) {
      return ClassFields.of(object.getClass()).read(object);
    } else if (object instanceof Collection || object instanceof Map) {
      return ContainerSerializer.items(object);
    }
    Registration registration = JdkSerializers.find(object.getClass());
    return registration != null && registration.getSerializer() instanceof PartsSerializer holder
        ? holder.parts(object)
        : NONE;
  }
}
