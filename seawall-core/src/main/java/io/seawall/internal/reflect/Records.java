package io.seawall.internal.reflect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;

/** Finds the records whose equality is that of their components. */
public final class Records {
  private static final ClassValue<Boolean> PLAIN_RECORDS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isRecord() && hasGeneratedEquality(type);
        }
      };

  private Records() {}

  /** Whether the class is a record with the compiler's {@code equals} and {@code hashCode}. */
  public static boolean isPlain(Class<?> type) {
    return PLAIN_RECORDS.get(type);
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
