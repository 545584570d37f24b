package io.seawall.internal.key;

import io.seawall.internal.reflect.Records;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the classes whose keys can be used in place of their encoding: deeply immutable, and equal
 * exactly when their bytes are. The answer depends on the class alone, so equal keys always get the
 * same one.
 */
final class KeyIdentity {
  private static final ClassValue<Boolean> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return KeyScalar.BY_CLASS.containsKey(type)
              ? !Date.class.isAssignableFrom(type)
              : isIdentityForAll(type);
        }
      };

  private KeyIdentity() {}

  static boolean isIdentity(Object key) {
    return BY_CLASS.get(key.getClass());
  }

  /** Whether it holds for every instance of a declared type, subclasses included. */
  static boolean isIdentityForAll(Class<?> type) {
    return isIdentityForAll(Types.boxed(type), new HashSet<>());
  }

  private static boolean isIdentityForAll(Class<?> type, Set<Class<?>> enclosing) {
    if (!type.isRecord()) {
      return Enum.class.isAssignableFrom(type)
          || (KeyScalar.BY_CLASS.containsKey(type) && Modifier.isFinal(type.getModifiers()));
    }
    // A record that contains its own type can nest deeply enough to overflow its hashCode.
    if (!enclosing.add(type)) {
      return false;
    }
    boolean holds =
        !Collection.class.isAssignableFrom(type)
            && Records.isPlain(type)
            && Arrays.stream(type.getRecordComponents())
                .allMatch(
                    component -> isIdentityForAll(Types.boxed(component.getType()), enclosing));
    enclosing.remove(type);
    return holds;
  }
}
