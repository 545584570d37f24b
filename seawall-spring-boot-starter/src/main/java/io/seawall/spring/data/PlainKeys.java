package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.CompositeKey;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Turns Spring's keys into the scalars, lists, sets and records that a cache accepts. The result
 * owes nothing to {@code toString} or to Spring's version.
 */
public final class PlainKeys {
  private static final int MAX_DEPTH = 20;
  private static final boolean SPRING_DATA =
      ClassUtils.isPresent(
          "org.springframework.data.domain.Pageable", PlainKeys.class.getClassLoader());
  private static final Field ARGUMENTS = Fields.of(SimpleKey.class).get(0);
  private static final ClassValue<Boolean> READY_MADE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isScalar(type)
              || (type.isRecord()
                  && Fields.of(type).stream().allMatch(field -> isScalar(field.getType())));
        }
      };

  private PlainKeys() {}

  /**
   * Returns the key as a cache sees it.
   *
   * @param owner the method or cache to name in an error
   */
  public static Object of(@Nullable Object key, Object owner) {
    try {
      Object plain = convert(key, 0);
      if (plain == null) {
        throw new IllegalArgumentException("it is null");
      }
      return plain;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The key of %s cannot be used: %s. Name what identifies the result, as in key = \"#id\"."
              .formatted(owner, e.getMessage()),
          e);
    }
  }

  private static @Nullable Object convert(@Nullable Object key, int depth) {
    if (key == null || READY_MADE.get(key.getClass())) {
      return key;
    } else if (key instanceof byte[] bytes) {
      // An array is equal to no other, and its owner may change it.
      return composite("bytes", HexFormat.of().formatHex(bytes));
    } else if (depth == MAX_DEPTH) {
      throw new IllegalArgumentException(
          "it is nested more than " + MAX_DEPTH + " deep, or contains itself");
    } else if (key instanceof Set<?> set) {
      return new HashSet<>(convertAll(set, depth));
    } else if (key instanceof Collection<?> items) {
      return convertAll(items, depth);
    }
    CompositeKey split = split(key);
    return new CompositeKey(split.kind(), convertAll(split.parts(), depth));
  }

  private static List<@Nullable Object> convertAll(Collection<?> parts, int depth) {
    List<@Nullable Object> converted = new ArrayList<>(parts.size());
    for (Object part : parts) {
      converted.add(convert(part, depth + 1));
    }
    return converted;
  }

  private static CompositeKey split(Object key) {
    if (key instanceof CompositeKey composite) {
      return composite;
    } else if (key instanceof SimpleKey) {
      return CompositeKey.ofArguments(
          ObjectUtils.toObjectArray(ReflectionUtils.getField(ARGUMENTS, key)));
    } else if (key.getClass().isArray()) {
      return composite("array", ObjectUtils.toObjectArray(key));
    } else if (Fields.isJdk(key.getClass()) || key instanceof Map) {
      return splitJdk(key);
    }
    CompositeKey paging = SPRING_DATA ? PagingKeys.split(key) : null;
    return paging != null ? paging : splitByFields(key);
  }

  private static CompositeKey splitJdk(Object key) {
    if (key instanceof Map<?, ?> map) {
      return composite("map", map.entrySet());
    } else if (key instanceof Map.Entry<?, ?> entry) {
      return composite("entry", entry.getKey(), entry.getValue());
    } else if (key instanceof Optional<?> optional) {
      return composite("optional", optional.orElse(null));
    } else if (key instanceof Class<?> type) {
      return composite("class", type.getName());
    } else if (key instanceof Method method) {
      return composite(
          "method", method.getDeclaringClass(), method.getName(), method.getParameterTypes());
    } else if (key instanceof Locale || key instanceof Currency || key instanceof URI) {
      // The text of these is fixed by their specification.
      return composite(key.getClass().getName(), key.toString());
    }
    throw new IllegalArgumentException(key.getClass().getName() + " is not plain data");
  }

  private static CompositeKey splitByFields(Object key) {
    Class<?> type = key.getClass();
    // Spring's own caches tell keys apart by one of these. A class with neither is not a value.
    if (!Fields.areAllOpen(type)
        || !(overrides(type, "equals", Object.class) || overrides(type, "toString"))) {
      throw new IllegalArgumentException(
          type.getName() + " is not a value class with fields and an equals method");
    }
    return composite(
        type.getName(),
        Fields.of(type).stream().map(field -> ReflectionUtils.getField(field, key)).toArray());
  }

  static CompositeKey composite(String kind, @Nullable Object... parts) {
    return new CompositeKey(kind, Arrays.asList(parts));
  }

  private static boolean overrides(Class<?> type, String name, Class<?>... parameters) {
    Method method = requireNonNull(ReflectionUtils.findMethod(type, name, parameters));
    return method.getDeclaringClass() != Object.class;
  }

  private static boolean isScalar(Class<?> type) {
    return ClassUtils.isPrimitiveOrWrapper(type)
        || Enum.class.isAssignableFrom(type)
        || type == String.class
        || type == UUID.class
        || (Set.of("java.time", "java.math").contains(type.getPackageName()) && !type.isArray())
        || (Date.class.isAssignableFrom(type) && Fields.isJdk(type));
  }
}
