package io.seawall.spring.data;

import io.seawall.spring.CompositeKey;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanInstantiationException;
import org.springframework.beans.BeanUtils;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;

/**
 * Describes the types in a plain key, and makes the key of such a shape that has a given text. The
 * shape of a scalar, or of a record of one scalar, is its class. That of any other id class is an
 * {@link Id}, that of a key with several parts is {@link Parts}, and Object means unknown.
 */
final class KeyShapes {
  /** Most texts are none of these, and a failed conversion is slow. */
  private static final Map<Class<?>, Pattern> FORMS =
      Map.of(
          Long.class, Pattern.compile("-?\\d{1,19}"),
          Integer.class, Pattern.compile("-?\\d{1,10}"),
          BigInteger.class, Pattern.compile("-?\\d{1,40}"),
          Character.class, Pattern.compile("[^\\x{10000}-\\x{10FFFF}]"),
          UUID.class, Pattern.compile("\\p{XDigit}{8}-[-\\p{XDigit}]{27}"),
          Boolean.class, Pattern.compile("true|false"));

  private static final ClassValue<Object> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> type) {
          if (KeyConverter.isScalar(type)) {
            return scalarShape(type);
          }
          List<Field> fields = Fields.of(type);
          if (fields.size() != 1 || !KeyConverter.isScalar(fields.get(0).getType())) {
            return Object.class;
          }
          return type.isRecord()
              ? type
              : new Id(type.getName(), scalarShape(fields.get(0).getType()));
        }
      };

  /** A class with one scalar field. */
  record Id(String kind, Class<?> scalar) {}

  /**
   * The shapes of the parts of a key.
   *
   * @param kind that of a {@link CompositeKey}, or null for a list
   */
  record Parts(@Nullable String kind, List<Object> shapes) {}

  private KeyShapes() {}

  static Object ofClass(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** The shape of a plain key, taken as a whole. */
  static Object ofValue(@Nullable Object plain) {
    if (plain instanceof CompositeKey key) {
      // Only the kinds that are class names have a dot.
      Object part = key.parts().size() == 1 && key.kind().contains(".") ? key.parts().get(0) : null;
      return part != null && isScalar(part)
          ? new Id(key.kind(), scalarShape(part.getClass()))
          : Object.class;
    }
    return plain == null ? Object.class : ofClass(plain.getClass());
  }

  /** The parts in the given shapes. Null if the text of one has no value of its shape. */
  static @Nullable List<@Nullable Object> convert(List<?> parts, List<Object> shapes) {
    List<@Nullable Object> converted = new ArrayList<>(parts);
    for (int i = 0; i < parts.size(); i++) {
      Object part = parts.get(i);
      if (part != null && isScalar(part) && shapes.get(i) != Object.class) {
        converted.set(i, parse(textOf(part), shapes.get(i)));
        if (converted.get(i) == null) {
          return null;
        }
      }
    }
    return converted;
  }

  /** Null unless the shape has a value with exactly this text, or with an id that has it. */
  static @Nullable Object parse(@Nullable String text, Object shape) {
    if (shape instanceof Id id) {
      Object scalar = parse(text, id.scalar());
      return scalar == null ? null : new CompositeKey(id.kind(), List.of(scalar));
    }
    Class<?> type = (Class<?>) shape;
    if (text == null || type == String.class) {
      return text;
    } else if (FORMS.containsKey(type) && !FORMS.get(type).matcher(text).matches()) {
      return null;
    }
    try {
      return type.isRecord() ? parseRecord(text, type) : parseScalar(text, type);
    } catch (ReflectiveOperationException | ConversionException | BeanInstantiationException e) {
      return null;
    }
  }

  static boolean isScalar(Object plain) {
    return KeyConverter.isScalar(plain.getClass());
  }

  static String textOf(Object scalar) {
    return scalar instanceof Enum<?> constant ? constant.name() : scalar.toString();
  }

  private static @Nullable Object parseRecord(String text, Class<?> type)
      throws ReflectiveOperationException {
    Class<?> component = Fields.of(type).get(0).getType();
    Object scalar = parse(text, scalarShape(component));
    return scalar == null
        ? null
        : BeanUtils.instantiateClass(type.getDeclaredConstructor(component), scalar);
  }

  private static @Nullable Object parseScalar(String text, Class<?> type)
      throws ReflectiveOperationException {
    Object value =
        TemporalAccessor.class.isAssignableFrom(type) && !type.isEnum()
            ? type.getMethod("parse", CharSequence.class).invoke(null, text)
            : DefaultConversionService.getSharedInstance().convert(text, type);
    return value != null && textOf(value).equals(text) ? value : null;
  }

  private static Class<?> scalarShape(Class<?> type) {
    Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
    return Enum.class.isAssignableFrom(boxed) && boxed.getSuperclass().isEnum()
        ? boxed.getSuperclass()
        : boxed;
  }
}
