package io.seawall.internal.codec;

import com.esotericsoftware.kryo.Registration;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges whether anything in a value can be changed without reflection. In doubt it can. */
final class Immutability {
  private Immutability() {}

  static boolean holdsFor(Object value) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Object next = pending.pop();
      if (next instanceof Enum || JdkForms.isScalar(next.getClass()) || !seen.add(next)) {
        continue;
      }
      @Nullable Object[] parts = fixedParts(next);
      if (parts == null) {
        return false;
      }
      Arrays.stream(parts).filter(Objects::nonNull).forEach(pending::push);
    }
    return true;
  }

  /** The parts of an object that can never have others; null for any other object. */
  private static @Nullable Object @Nullable [] fixedParts(Object object) {
    Class<?> type = object.getClass();
    Registration form = JdkForms.find(type);
    if (form != null) {
      return form.getSerializer() instanceof PartsSerializer parts && parts.isFrozen()
          ? parts.parts(object)
          : null;
    }
    Layout layout = Layout.of(type);
    boolean fixed =
        !type.isArray()
            && (layout.jdkBase() == Object.class || layout.jdkBase() == Record.class)
            && layout.accessible()
            && layout.all().stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));
    return fixed ? layout.all().stream().map(field -> Layout.get(field, object)).toArray() : null;
  }
}
