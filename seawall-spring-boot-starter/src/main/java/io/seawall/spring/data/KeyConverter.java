package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.KeyParts;
import io.seawall.spring.CompositeKey;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/** Makes one {@link PlainKey}. The result does not depend on Spring's version. */
final class KeyConverter {
  // Within these, core takes the key: a level is two of its own, and a character up to three bytes.
  private static final int MAX_DEPTH = 100;
  static final int MAX_SIZE = 2_500_000;
  private static final int SIZE_OF_A_PART = 16;

  private static final boolean SPRING_DATA =
      ClassUtils.isPresent(
          "org.springframework.data.domain.Pageable", KeyConverter.class.getClassLoader());
  private static final Field ARGUMENTS = Fields.of(SimpleKey.class).get(0);

  private static final ClassValue<Boolean> ALREADY_PLAIN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isScalar(type)
              || (type.isRecord()
                  && Fields.of(type).stream().allMatch(field -> isScalar(field.getType())));
        }
      };

  boolean canonical = true;
  private long size;

  @Nullable Object convert(@Nullable Object key, int depth) {
    if (key == null || ALREADY_PLAIN.get(key.getClass())) {
      count(key);
      return key;
    } else if (key instanceof byte[] bytes) {
      count(2L * bytes.length);
      // An array is equal to no other, and its owner may change it.
      return new CompositeKey("bytes", List.of(HexFormat.of().formatHex(bytes)));
    } else if (depth == MAX_DEPTH || !LazyProxies.isLoaded(key)) {
      throw new IllegalArgumentException("The key is nested too deeply, or is not loaded");
    } else if (LazyProxies.isProxy(key)) {
      return convert(requireNonNull(LazyProxies.targetOf(key)), depth + 1);
    } else if (key instanceof Collection<?> items
        && (LazyProxies.isCollection(items) || KeyCodec.isNamedByItems(items))) {
      List<@Nullable Object> converted = convertAll(items, depth);
      return items instanceof Set ? new HashSet<>(converted) : converted;
    }
    CompositeKey split = split(key, depth);
    count(SIZE_OF_A_PART + split.kind().length());
    return new CompositeKey(split.kind(), convertAll(split.parts(), depth));
  }

  static boolean isScalar(Class<?> type) {
    return ClassUtils.isPrimitiveOrWrapper(type)
        || Enum.class.isAssignableFrom(type)
        || type == String.class
        || type == UUID.class
        || (Set.of("java.time", "java.math").contains(type.getPackageName()) && !type.isArray())
        || (Date.class.isAssignableFrom(type) && Fields.isJdk(type));
  }

  private void count(@Nullable Object plain) {
    if (plain instanceof Record) {
      for (Field field : Fields.of(plain.getClass())) {
        count(ReflectionUtils.getField(field, plain));
      }
    }
    count(plain instanceof String text ? text.length() : SIZE_OF_A_PART);
  }

  private void count(long characters) {
    size += characters + 1;
    if (size > MAX_SIZE) {
      throw new IllegalArgumentException("The key is too large");
    }
  }

  private List<@Nullable Object> convertAll(Collection<?> items, int depth) {
    count(0);
    List<@Nullable Object> converted = new ArrayList<>(items.size());
    for (Object item : items) {
      converted.add(convert(item, depth + 1));
    }
    return converted;
  }

  private CompositeKey split(Object key, int depth) {
    if (key instanceof CompositeKey composite) {
      return composite;
    } else if (key instanceof Map<?, ?> map && LazyProxies.isCollection(map)) {
      return split(new LinkedHashMap<>(map), depth);
    } else if (key instanceof SimpleKey) {
      return CompositeKey.ofArguments(
          ObjectUtils.toObjectArray(ReflectionUtils.getField(ARGUMENTS, key)));
    }
    CompositeKey paging = SPRING_DATA ? PagingKeys.split(key) : null;
    if (paging != null) {
      return paging;
    }
    KeyParts split = KeyCodec.partsOf(key, depth);
    canonical &= split.canonical();
    return new CompositeKey(split.kind(), split.parts());
  }
}
