package io.seawall.internal.key;

import static io.seawall.internal.key.KeyCopier.isEqual;
import static java.util.Objects.requireNonNull;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Records;
import io.seawall.internal.reflect.Types;
import java.math.BigDecimal;
import java.util.Arrays;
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
  private final KeyCopier copier;

  private KeyFields(Class<?> type) {
    this.type = type;
    equalsDeclarer = Types.declarerOf(type, "equals", Object.class);
    printable = Types.hasOwnToString(type);
    copier = KeyCopier.of(type);
  }

  static KeyFields of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** A record's parts are in the order of its components. Null if no copy equals the key. */
  @Nullable KeyParts partsOf(Object key, EqualKeys equalKeys) {
    if (Records.isPlain(type)) {
      return KeyParts.of(type.getName(), copier.read(key));
    }
    KeyFields simplest = simplestClassOf(key);
    return simplest == null ? null : simplest.byEquals(key, equalKeys);
  }

  /** An instance of a subclass may equal one of its superclass. A clone cannot show that. */
  private @Nullable KeyFields simplestClassOf(Object key) {
    boolean last = type == equalsDeclarer || Types.isJdk(equalsDeclarer) || copier.inheritsContent;
    KeyFields simpler = last ? null : of(type.getSuperclass()).simplestClassOf(key);
    if (simpler != null) {
      return simpler;
    }
    return !Types.isJdk(type) && isEqual(key, copier.copy(key, copier.read(key))) ? this : null;
  }

  private KeyParts byEquals(Object key, EqualKeys equalKeys) {
    @Nullable Object[] values = simplestValuesOf(key);
    KeyParts parts = partsWith(key, values);
    Class<?> family = Types.isJdk(equalsDeclarer) ? type : equalsDeclarer;
    EqualKeys.First first =
        equalKeys.firstEqualTo(
            family,
            requireNonNull(copier.copy(key, values)),
            key.hashCode(),
            () -> new EqualKeys.First(parts, values, isLoose(key, values)));
    if (first.loose()) {
      return partsWith(key, valuesOfFirst(first, key, values)).withCanonical(false);
    }
    return parts.withCanonical(
        equalKeys.isCanonical(family, first, parts) && !holdsLocalHash(key, values));
  }

  private @Nullable Object[] simplestValuesOf(Object key) {
    @Nullable Object[] values = copier.read(key);
    // From the end, so that a transient field goes before those that it was derived from.
    for (int i = values.length - 1; i >= 0; i--) {
      Predicate<Object> unchanged = unchanged(key, i);
      copier.tryChange(key, values, i, copier.defaultOf(i), unchanged);
      if (values[i] instanceof String text) {
        copier.tryChange(key, values, i, text.strip(), unchanged);
      }
      if (values[i] instanceof String text) {
        copier.tryChange(key, values, i, text.toLowerCase(Locale.ROOT), unchanged);
      } else if (values[i] instanceof BigDecimal number) {
        copier.tryChange(key, values, i, number.stripTrailingZeros(), unchanged);
      }
    }
    return values;
  }

  /** Whether a field that matters can have another value, with the key still equal. */
  private boolean isLoose(Object key, @Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      int index = i;
      Object value = values[i];
      // A record's constructor may undo the change, as when it sorts a list.
      Predicate<Object> equalButOther =
          unchanged(key, i)
              .and(it -> !Objects.deepEquals(value, ClassFields.get(copier.fields.get(index), it)));
      for (Object near : copier.isSet(values, i) ? FieldValues.near(value) : List.of()) {
        if (copier.passesWith(key, values, i, near, equalButOther)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Lets a key share the name of an equal one that came earlier. The owner of that one may be
   * changing it, so the values are copied before they are tested. Only a key that is loose itself
   * may do this, since another node's write of any other key would go by that key's own name.
   */
  private @Nullable Object[] valuesOfFirst(
      EqualKeys.First first, Object key, @Nullable Object[] own) {
    if (!first.parts().kind().equals(type.getName())
        || Arrays.deepEquals(first.values(), own)
        || !isLoose(key, own)) {
      return own;
    }
    @Nullable Object[] values = new Object[own.length];
    Predicate<Object> unchanged = copy -> isEqual(key, copy);
    for (int i = 0; i < own.length; i++) {
      values[i] = FieldValues.snapshotOr(first.values()[i], own[i]);
      if (!Objects.deepEquals(values[i], own[i])) {
        unchanged = unchanged.and(unchanged(key, i));
      }
    }
    return KeyCopier.passes(unchanged, copier.copy(key, values)) ? values : own;
  }

  /**
   * Tests a copy in which one field is changed. Lombok's {@code equals} leaves out a superclass's
   * fields by default, such as a page number, and that of {@code HashMap} a subclass's. Where
   * {@code toString} shows them, RedisCacheManager treated the keys as different.
   */
  private Predicate<Object> unchanged(Object key, int index) {
    boolean outsideEquals =
        Types.isJdk(equalsDeclarer)
            || !equalsDeclarer.isAssignableFrom(copier.fields.get(index).getDeclaringClass());
    return outsideEquals && printable
        ? copy -> isEqual(key, copy) && key.toString().equals(copy.toString())
        : copy -> isEqual(key, copy);
  }

  /** A hash that {@code equals} compares is a part, and that of an enum differs between JVMs. */
  private boolean holdsLocalHash(Object key, @Nullable Object[] values) {
    return IntStream.range(0, values.length)
            .filter(i -> values[i] instanceof Integer hash && hash == key.hashCode())
            .anyMatch(i -> copier.fields.get(i).getName().toLowerCase(Locale.ROOT).contains("hash"))
        && !Arrays.stream(values)
            .allMatch(it -> it == null || it instanceof String || it instanceof Number);
  }

  private KeyParts partsWith(Object key, @Nullable Object[] values) {
    List<@Nullable Object> parts = copier.partsWith(values);
    if (copier.inheritsContent) {
      parts.add(ContainerKeys.itemsOf(key));
    }
    return new KeyParts(type.getName(), parts, true);
  }
}
