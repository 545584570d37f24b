package io.seawall.internal.value;

import io.seawall.internal.reflect.Types;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks inside the wrappers of {@link Collections}. One is stored around a snapshot of its items,
 * which is wrong if what it wraps has a lookup of its own, as a map that ignores case has.
 */
final class WrappedCollections {
  private static final Pattern WRAPPER_NAME =
      Pattern.compile("(Unmodifiable|Synchronized|Checked).*|.*SetFromMap");

  private static final ClassValue<Boolean> WRAPPERS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getNestHost() == Collections.class
              && WRAPPER_NAME.matcher(type.getSimpleName()).matches();
        }
      };

  private static final ClassValue<Boolean> OWN_LOOKUP =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          if (Types.isJdk(type)) {
            return type.getNestHost() == IdentityHashMap.class;
          } else if (type.getName().startsWith("org.hibernate.collection.")) {
            // These delegate to a JDK collection, and would be serialized with their owner.
            return false;
          }
          List<String> lookups =
              Map.class.isAssignableFrom(type)
                  ? List.of("get", "containsKey")
                  : List.of("contains");
          // Anything else is the serialized form of a collection whose class is not known.
          return !(Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type))
              || lookups.stream()
                  .anyMatch(name -> isUnusual(Types.declarerOf(type, name, Object.class)));
        }

        private boolean isUnusual(Class<?> declarer) {
          return !Types.isJdk(declarer) || declarer == IdentityHashMap.class;
        }
      };

  private WrappedCollections() {}

  /** Throws if the object is a wrapper that a snapshot cannot replace. */
  static void checkReplaceable(Object object) {
    Class<?> wrapped = WRAPPERS.get(object.getClass()) ? classInside(object) : null;
    if (wrapped != null && OWN_LOOKUP.get(wrapped)) {
      throw new CodecException("It wraps a " + wrapped.getName() + ", which has its own lookup");
    }
  }

  /** The fields are closed, but serialization passes the wrapped collection to the stream first. */
  private static @Nullable Class<?> classInside(Object wrapper) {
    try (var probe = new Probe()) {
      probe.writeObject(wrapper);
      return probe.found;
    } catch (IOException e) {
      throw new CodecException("It wraps a collection that cannot be inspected", e, false);
    }
  }

  private static final class Probe extends ObjectOutputStream {
    @Nullable Class<?> found;

    Probe() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) {
      if (found == null && !WRAPPERS.get(object.getClass())) {
        found = object.getClass();
      }
      return found == null ? object : null;
    }
  }
}
