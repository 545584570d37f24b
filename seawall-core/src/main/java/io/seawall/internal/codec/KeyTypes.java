package io.seawall.internal.codec;

import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides which declared types can hold a key that {@link KeyWriter} writes. */
final class KeyTypes {
  private static final List<Class<?>> COMPOSITES =
      List.of(byte[].class, Enum.class, Record.class, List.class, Set.class);

  private KeyTypes() {}

  /** Throws if no instance of the type can be a key. */
  static void check(Type type) {
    check(type, type.getTypeName(), new HashSet<>());
  }

  static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException(
        what
            + " cannot be a key. Use a number, string, byte[], UUID, enum or date, or a record,"
            + " list or set of those, or give the cache a KeyEncoder.");
  }

  private static void check(Type type, String path, Set<Type> seen) {
    if (!seen.add(type)) {
      return;
    }
    Class<?> raw = Types.boxed(Types.raw(type));
    if (!canHoldKey(raw)) {
      throw unsupported(seen.size() == 1 ? path : raw.getTypeName() + " (in " + path + ")");
    }
    if (raw.isRecord()) {
      for (RecordComponent component : raw.getRecordComponents()) {
        check(component.getGenericType(), path + "." + component.getName(), seen);
      }
    } else if (Collection.class.isAssignableFrom(raw)) {
      Types.arguments(type).forEach(element -> check(element, path, seen));
    }
  }

  private static boolean canHoldKey(Class<?> type) {
    // A record or an enum may implement the user's interface.
    return (type.isInterface() && !Types.isJdk(type))
        || KeyScalar.BY_CLASS.keySet().stream().anyMatch(type::isAssignableFrom)
        || COMPOSITES.stream().anyMatch(c -> type.isAssignableFrom(c) || c.isAssignableFrom(type));
  }
}
