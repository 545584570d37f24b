package io.seawall.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the classes whose keys can stand for their own encoding: deeply immutable, and equal
 * exactly when their bytes are. The answer goes by class alone, so equal keys always get the same
 * one.
 */
final class KeyIdentity {
  private static final ClassValue<Boolean> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return KeyScalar.BY_CLASS.containsKey(type)
              ? !Date.class.isAssignableFrom(type)
              : holdsForAll(type);
        }
      };

  private static final ClassValue<Boolean> PLAIN_RECORDS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isRecord() && hasGeneratedEquality(type);
        }
      };

  private KeyIdentity() {}

  /** Whether the class is a record with the compiler's {@code equals} and {@code hashCode}. */
  static boolean isPlainRecord(Class<?> type) {
    return PLAIN_RECORDS.get(type);
  }

  static boolean holdsFor(Object key) {
    return BY_CLASS.get(key.getClass());
  }

  /** Whether it holds for every instance of a declared type, subclasses included. */
  static boolean holdsForAll(Class<?> type) {
    return holdsForAll(Types.boxed(type), new HashSet<>());
  }

  private static boolean holdsForAll(Class<?> type, Set<Class<?>> enclosing) {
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
            && isPlainRecord(type)
            && Arrays.stream(type.getRecordComponents())
                .allMatch(component -> holdsForAll(Types.boxed(component.getType()), enclosing));
    enclosing.remove(type);
    return holds;
  }

  /**
   * The compiler's equals and hashCode are final, but the user's may be too. Only the class file
   * tells them apart: the compiler's are dynamic calls that take the record as first argument.
   */
  private static boolean hasGeneratedEquality(Class<?> record) {
    String name = record.getName().replace('.', '/');
    try (InputStream file = record.getResourceAsStream("/" + name + ".class")) {
      String constants = file == null ? "" : new String(file.readAllBytes(), ISO_8859_1);
      return Modifier.isFinal(record.getMethod("equals", Object.class).getModifiers())
          && Modifier.isFinal(record.getMethod("hashCode").getModifiers())
          && constants.contains("(L" + name + ";Ljava/lang/Object;)Z")
          && constants.contains("(L" + name + ";)I");
    } catch (IOException | NoSuchMethodException e) {
      return false;
    }
  }
}
