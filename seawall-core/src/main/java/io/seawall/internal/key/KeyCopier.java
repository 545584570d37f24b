package io.seawall.internal.key;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes copies of one class's keys with some fields changed, to find out which fields matter. */
final class KeyCopier {
  private static final ClassValue<KeyCopier> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected KeyCopier computeValue(Class<?> type) {
          return new KeyCopier(type);
        }
      };

  /** The transient ones last, and else by name. A record's are in the order of its components. */
  final List<Field> fields;

  /** Whether a JDK superclass such as {@code HashMap} holds a part of the content. */
  final boolean inheritsContent;

  private final Class<?> type;
  private final int[] indexesByName;
  private final @Nullable Object[] defaults;
  private final @Nullable Constructor<?> recordConstructor;

  private KeyCopier(Class<?> type) {
    this.type = type;
    recordConstructor = type.isRecord() ? Constructors.canonical(type) : null;
    ClassFields declared = ClassFields.of(type);
    inheritsContent =
        declared.hasClosedState() && !Modifier.isAbstract(declared.jdkBase().getModifiers());
    Comparator<Field> order =
        Comparator.<Field, Boolean>comparing(field -> Modifier.isTransient(field.getModifiers()))
            .thenComparing(Field::getName);
    fields = type.isRecord() ? declared.all() : declared.all().stream().sorted(order).toList();
    indexesByName = fields.stream().sorted(order).mapToInt(fields::indexOf).toArray();
    defaults = fields.stream().map(field -> Types.defaultOf(field.getType())).toArray();
  }

  static KeyCopier of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static boolean isEqual(Object key, @Nullable Object copy) {
    return passes(it -> key.equals(it) && it.equals(key), copy);
  }

  /** False also if there is no copy, or the test throws because it needs a field that was reset. */
  static boolean passes(Predicate<Object> test, @Nullable Object copy) {
    try {
      return copy != null && test.test(copy);
    } catch (RuntimeException needsResetField) {
      return false;
    }
  }

  @Nullable Object[] read(Object key) {
    return ClassFields.read(fields, key);
  }

  boolean isTransient(int index) {
    return Modifier.isTransient(fields.get(index).getModifiers());
  }

  @Nullable Object defaultOf(int index) {
    return defaults[index];
  }

  boolean isSet(@Nullable Object[] values, int index) {
    return !Objects.equals(defaults[index], values[index]);
  }

  /** A new copy for each test, since {@code equals} may write to it. Null if none can be made. */
  @Nullable Object copy(Object key, @Nullable Object[] values) {
    try {
      if (recordConstructor != null) {
        return Constructors.call(recordConstructor, values);
      } else if (Modifier.isAbstract(type.getModifiers())) {
        return null;
      }
      Object copy = inheritsContent ? cloneOf(key) : Constructors.allocate(type);
      if (copy != null) {
        ClassFields.write(fields, copy, values);
      }
      return copy;
    } catch (RuntimeException | ReflectiveOperationException cannotCopy) {
      return null;
    }
  }

  /** Whether one of the values differs from {@code other}, and a copy with that passes the test. */
  boolean passesWith(
      Object key,
      @Nullable Object[] values,
      int index,
      @Nullable Object other,
      Predicate<Object> test) {
    Object before = values[index];
    if (Objects.equals(other, before)) {
      return false;
    }
    values[index] = other;
    Object copy = copy(key, values);
    values[index] = before;
    return passes(test, copy);
  }

  /** Changes one of the values if a copy with that change passes the test. */
  void tryChange(
      Object key,
      @Nullable Object[] values,
      int index,
      @Nullable Object simpler,
      Predicate<Object> test) {
    if (passesWith(key, values, index, simpler, test)) {
      values[index] = simpler;
    }
  }

  /** A transient field is left out unless it is set, and then comes with its name. */
  List<@Nullable Object> partsWith(@Nullable Object[] values) {
    List<@Nullable Object> parts = new ArrayList<>(values.length);
    for (int i = 0; i < values.length; i++) {
      if (!isTransient(i)) {
        parts.add(values[i]);
      } else if (isSet(values, i)) {
        parts.add(Arrays.asList(fields.get(i).getName(), values[i]));
      }
    }
    return parts;
  }

  /** A record's parts in the order of their names, in which those of a class are already. */
  KeyParts sortedByName(KeyParts parts) {
    if (recordConstructor == null) {
      return parts;
    }
    List<@Nullable Object> sorted = new ArrayList<>(indexesByName.length);
    for (int index : indexesByName) {
      sorted.add(parts.parts().get(index));
    }
    return new KeyParts(parts.kind(), sorted, parts.canonical());
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Object cloneOf(Object key) throws ReflectiveOperationException {
    if (!(key instanceof Cloneable)) {
      return null;
    }
    Object clone = ClassFields.of(type).jdkBase().getMethod("clone").invoke(key);
    return clone != key && type.isInstance(clone) ? clone : null;
  }
}
