package io.seawall.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that one of the user's classes declares or inherits from the user's other classes. */
public final class ClassFields {
  private static final ClassValue<ClassFields> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected ClassFields computeValue(Class<?> type) {
          return new ClassFields(type);
        }
      };

  private final List<Class<?>> hierarchy = new ArrayList<>();
  private final List<Field> all = new ArrayList<>();
  private final List<Field> stored;
  private final Class<?> jdkBase;
  private final boolean accessible;
  private final boolean closedState;

  private ClassFields(Class<?> type) {
    Class<?> current = type;
    for (; current != null && !Types.isJdk(current); current = current.getSuperclass()) {
      hierarchy.add(current);
      Arrays.stream(current.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .filter(field -> !type.isRecord() || !field.isAnnotationPresent(NotStored.class))
          .sorted(order(current))
          .forEach(all::add);
    }
    jdkBase = current == null ? Object.class : current;
    stored = all.stream().filter(field -> !Modifier.isTransient(field.getModifiers())).toList();
    accessible = all.stream().allMatch(Field::trySetAccessible);
    closedState =
        Stream.<Class<?>>iterate(jdkBase, Objects::nonNull, Class::getSuperclass)
            .flatMap(parent -> Arrays.stream(parent.getDeclaredFields()))
            .anyMatch(field -> !Modifier.isStatic(field.getModifiers()));
  }

  /** Looks at the class without initialising it. */
  public static ClassFields of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** The class and its superclasses, up to the first that belongs to the JDK. */
  public List<Class<?>> hierarchy() {
    return hierarchy;
  }

  public Class<?> jdkBase() {
    return jdkBase;
  }

  public List<Field> all() {
    return all;
  }

  /** The fields that are not transient, in an order that is the same in every JVM. */
  public List<Field> stored() {
    return stored;
  }

  public boolean hasTransient() {
    return stored.size() < all.size();
  }

  public boolean accessible() {
    return accessible;
  }

  /** Whether the class inherits fields from the JDK, which reflection cannot reach. */
  public boolean hasClosedState() {
    return closedState;
  }

  /** The values of the stored fields. */
  public @Nullable Object[] read(Object owner) {
    return read(stored, owner);
  }

  public static @Nullable Object[] read(List<Field> fields, Object owner) {
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(fields.get(i), owner);
    }
    return values;
  }

  public static @Nullable Object get(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw closed(field, e);
    }
  }

  public static void set(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw closed(field, e);
    }
  }

  public static void write(List<Field> fields, Object owner, @Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      set(fields.get(i), owner, values[i]);
    }
  }

  private static IllegalArgumentException closed(Field field, IllegalAccessException cause) {
    return new IllegalArgumentException(
        "Cannot reach " + field + ". Open its package to Seawall.", cause);
  }

  /** Reflection promises an order only for a record's components. */
  private static Comparator<Field> order(Class<?> type) {
    if (!type.isRecord()) {
      return Comparator.comparing(Field::getName);
    }
    List<String> names =
        Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList();
    return Comparator.comparingInt(field -> names.indexOf(field.getName()));
  }
}
