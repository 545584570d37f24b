package io.seawall.internal.key;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Records;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the significant fields of a key by testing its {@code equals}. A change that leaves a copy
 * equal to the key is insignificant, so it is applied: a field that {@code equals} ignores is
 * reset, and text that it compares without case is put in lower case. Equal keys then have the same
 * parts.
 */
final class KeyFields {
  private static final ClassValue<KeyFields> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected KeyFields computeValue(Class<?> type) {
          return new KeyFields(type);
        }
      };

  private final Class<?> type;
  private final Class<?> equalsDeclarer;
  private final boolean printable;

  /** The transient ones last, and else by name. A record's are in the order of its components. */
  private final List<Field> fields;

  private final int[] indexesByName;
  private final @Nullable Object[] defaults;
  private final @Nullable Constructor<?> recordConstructor;

  private KeyFields(Class<?> type) {
    this.type = type;
    equalsDeclarer = Types.declarerOf(type, "equals", Object.class);
    printable = Types.hasOwnToString(type);
    recordConstructor = type.isRecord() ? Constructors.canonical(type) : null;
    List<Field> all = ClassFields.of(type).all();
    Comparator<Field> order =
        Comparator.comparing(KeyFields::isTransient).thenComparing(Field::getName);
    fields = type.isRecord() ? all : all.stream().sorted(order).toList();
    indexesByName = fields.stream().sorted(order).mapToInt(fields::indexOf).toArray();
    defaults = fields.stream().map(field -> Types.defaultOf(field.getType())).toArray();
  }

  static KeyFields of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** A record's parts are in the order of its components. Null if no copy equals the key. */
  @Nullable KeyParts partsOf(Object key, EqualKeys equalKeys) {
    @Nullable Object[] values = ClassFields.read(fields, key);
    if (Records.isPlain(type)) {
      return KeyParts.of(type.getName(), values);
    } else if (equalsDeclarer == Object.class) {
      return byText(key, values, equalKeys);
    }
    KeyFields simplest = simplestClassOf(key);
    return simplest == null ? null : simplest.byEquals(key, equalKeys);
  }

  /** The same, with a record's parts in the order of their names, as those of a class are. */
  @Nullable KeyParts partsByName(Object key, EqualKeys equalKeys) {
    KeyParts parts = partsOf(key, equalKeys);
    if (parts == null || recordConstructor == null) {
      return parts;
    }
    List<@Nullable Object> sorted = new ArrayList<>(indexesByName.length);
    for (int index : indexesByName) {
      sorted.add(parts.parts().get(index));
    }
    return new KeyParts(parts.kind(), sorted, parts.canonical());
  }

  /** An instance of a subclass may equal one of its superclass. */
  private @Nullable KeyFields simplestClassOf(Object key) {
    Class<?> parent = type.getSuperclass();
    KeyFields simpler = type == equalsDeclarer ? null : of(parent).simplestClassOf(key);
    if (simpler != null) {
      return simpler;
    }
    return !Types.isJdk(type) && isEqual(key, copyWith(ClassFields.read(fields, key)))
        ? this
        : null;
  }

  private KeyParts byEquals(Object key, EqualKeys equalKeys) {
    @Nullable Object[] values = ClassFields.read(fields, key);
    // From the end, so that a transient field goes before those that it was derived from.
    for (int i = values.length - 1; i >= 0; i--) {
      int index = i;
      Predicate<Object> unchanged =
          copy -> isEqual(key, copy) && printsAlikeAboveEquals(key, index, copy);
      tryChange(values, i, defaults[i], unchanged);
      if (values[i] instanceof String text) {
        tryChange(values, i, text.strip(), unchanged);
      }
      if (values[i] instanceof String text) {
        tryChange(values, i, text.toLowerCase(Locale.ROOT), unchanged);
      } else if (values[i] instanceof BigDecimal number) {
        tryChange(values, i, number.stripTrailingZeros(), unchanged);
      }
    }
    KeyParts parts = partsWith(values);
    Object copy = requireNonNull(copyWith(values));
    boolean canonical =
        equalKeys.isCanonical(equalsDeclarer, copy, key.hashCode(), parts)
            && !holdsLocalHash(key, values);
    return new KeyParts(parts.kind(), parts.parts(), canonical);
  }

  /**
   * Without {@code equals} no field is known not to matter, except a transient one that the text
   * does not show. Keys that print alike count as equal, as they do for RedisCacheManager.
   */
  private KeyParts byText(Object key, @Nullable Object[] values, EqualKeys equalKeys) {
    String text = key.toString();
    for (int i = 0; i < values.length; i++) {
      if (isTransient(fields.get(i))) {
        tryChange(values, i, defaults[i], copy -> text.equals(copy.toString()));
      }
    }
    KeyParts parts = partsWith(values);
    boolean canonical = equalKeys.isCanonical(type, text, text.hashCode(), parts);
    return new KeyParts(parts.kind(), parts.parts(), canonical);
  }

  /**
   * Lombok's {@code equals} leaves out a superclass's fields by default, such as a page number.
   * Where {@code toString} shows them, RedisCacheManager treated the keys as different.
   */
  private boolean printsAlikeAboveEquals(Object key, int index, Object copy) {
    boolean aboveEquals = !equalsDeclarer.isAssignableFrom(fields.get(index).getDeclaringClass());
    return !aboveEquals || !printable || key.toString().equals(copy.toString());
  }

  /** A hash that {@code equals} compares is a part, and that of an enum differs between JVMs. */
  private boolean holdsLocalHash(Object key, @Nullable Object[] values) {
    return IntStream.range(0, values.length)
            .filter(i -> values[i] instanceof Integer hash && hash == key.hashCode())
            .anyMatch(i -> fields.get(i).getName().toLowerCase(Locale.ROOT).contains("hash"))
        && !Arrays.stream(values)
            .allMatch(it -> it == null || it instanceof String || it instanceof Number);
  }

  /** Changes one of the values if a copy with that change passes the test. */
  private void tryChange(
      @Nullable Object[] values, int index, @Nullable Object simpler, Predicate<Object> test) {
    Object before = values[index];
    if (!Objects.equals(simpler, before)) {
      values[index] = simpler;
      Object copy = copyWith(values);
      if (copy == null || !passes(test, copy)) {
        values[index] = before;
      }
    }
  }

  /** A new copy for each test, since {@code equals} may write to it. Null if the class throws. */
  private @Nullable Object copyWith(@Nullable Object[] values) {
    try {
      if (recordConstructor != null) {
        return Constructors.call(recordConstructor, values);
      } else if (Modifier.isAbstract(type.getModifiers())) {
        return null;
      }
      Object copy = Constructors.allocate(type);
      ClassFields.write(fields, copy, values);
      return copy;
    } catch (RuntimeException cannotCopy) {
      return null;
    }
  }

  /** A transient field is left out unless it is set, and then comes with its name. */
  private KeyParts partsWith(@Nullable Object[] values) {
    List<@Nullable Object> parts = new ArrayList<>(values.length);
    for (int i = 0; i < values.length; i++) {
      if (!isTransient(fields.get(i))) {
        parts.add(values[i]);
      } else if (!Objects.equals(defaults[i], values[i])) {
        parts.add(Arrays.asList(fields.get(i).getName(), values[i]));
      }
    }
    return new KeyParts(type.getName(), parts, true);
  }

  private static boolean isEqual(Object key, @Nullable Object copy) {
    return copy != null && passes(it -> key.equals(it) && it.equals(key), copy);
  }

  private static boolean passes(Predicate<Object> test, Object copy) {
    try {
      return test.test(copy);
    } catch (RuntimeException needsResetField) {
      return false;
    }
  }

  private static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers());
  }
}
