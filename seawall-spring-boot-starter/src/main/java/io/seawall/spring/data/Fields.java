package io.seawall.spring.data;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.util.ReflectionUtils;

/** The fields that hold an object's state, in an order that is the same on every JVM. */
final class Fields {
  private static final ClassValue<List<Field>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          ReflectionUtils.doWithFields(type, fields::add, Fields::holdsState);
          fields.sort(Comparator.comparing(Field::getName));
          return List.copyOf(fields);
        }
      };

  private Fields() {}

  static List<Field> of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static List<Field> transientOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    ReflectionUtils.doWithFields(type, fields::add, field -> isOpen(field) && isTransient(field));
    return fields;
  }

  static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** Whether the class inherits no fields from the JDK, where they are closed. */
  static boolean areAllOpen(Class<?> type) {
    Class<?> base = type;
    while (!isJdk(base)) {
      base = base.getSuperclass();
    }
    return base != type && (base == Object.class || base == Record.class);
  }

  private static boolean holdsState(Field field) {
    return !isTransient(field) && isOpen(field);
  }

  private static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers());
  }

  private static boolean isOpen(Field field) {
    return !Modifier.isStatic(field.getModifiers())
        && !isJdk(field.getDeclaringClass())
        && field.trySetAccessible();
  }
}
