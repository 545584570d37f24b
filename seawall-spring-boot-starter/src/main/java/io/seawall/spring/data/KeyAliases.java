package io.seawall.spring.data;

import io.seawall.spring.CompositeKey;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;

/**
 * The other keys of one cache that print like a written one. RedisCacheManager takes {@code 1},
 * {@code 1L} and {@code "1"} for one key, and applications rely on that without knowing. Reads keep
 * them apart, but a write evicts them all.
 */
public final class KeyAliases {
  private static final int MOST_SHAPES = 16;
  private static final int MOST_GUESSES = 27;

  /** Most texts are none of these, and a failed conversion is slow. */
  private static final Map<Class<?>, Pattern> FORMS =
      Map.of(
          Long.class, Pattern.compile("-?\\d{1,19}"),
          Integer.class, Pattern.compile("-?\\d{1,10}"),
          UUID.class, Pattern.compile("\\p{XDigit}{8}-[-\\p{XDigit}]{27}"),
          Boolean.class, Pattern.compile("true|false"));

  /** Another application, or code on another node, may read with any of these. */
  private static final List<Class<?>> COMMON =
      List.of(Long.class, Integer.class, String.class, UUID.class, Boolean.class);

  /**
   * The classes of a key with several parts. The shape of a scalar is its class, and Object stands
   * for any other part.
   *
   * @param kind that of a {@link CompositeKey}, or null for a list
   */
  private record Shape(@Nullable String kind, List<Object> parts) {}

  private final Set<Object> shapes = new CopyOnWriteArraySet<>();
  private final boolean open;

  /** Unless it is {@code open}, the cache has only the keys that it is told of. */
  public KeyAliases(boolean open) {
    this.open = open;
  }

  /** A method reads with its arguments, of these types, as the key. */
  public void declare(List<Class<?>> arguments) {
    List<Object> parts = arguments.stream().map(KeyAliases::shapeOfClass).toList();
    add(parts.size() == 1 ? parts.get(0) : new Shape("args", parts));
  }

  /** The cache is read with this plain key. */
  public void note(Object key) {
    if (key instanceof Long || key instanceof Integer) {
      return;
    }
    List<?> parts = partsOf(key);
    if (parts == null) {
      add(shapeOfClass(key.getClass()));
    } else if (shapes.size() < MOST_SHAPES) {
      List<Object> classes = new ArrayList<>(parts.size());
      for (Object part : parts) {
        classes.add(part == null ? Object.class : shapeOfClass(part.getClass()));
      }
      add(new Shape(key instanceof CompositeKey it ? it.kind() : null, classes));
    }
  }

  /** The plain keys, other than this one, that a write of it must evict. */
  public Set<Object> of(Object plain, Object original) {
    Set<Object> aliases = new HashSet<>();
    boolean scalar = KeyConverter.isScalar(plain.getClass());
    String text = scalar ? textOf(plain) : printed(original);
    for (Object shape : shapes) {
      aliases.add(
          shape instanceof Shape parts ? convert(plain, parts) : parse(text, (Class<?>) shape));
    }
    List<?> parts = partsOf(plain);
    if (open && parts == null) {
      COMMON.forEach(type -> aliases.add(parse(text, type)));
    } else if (open && parts != null && shapes.stream().noneMatch(shape -> fits(shape, parts))) {
      String kind = plain instanceof CompositeKey it ? it.kind() : null;
      guesses(parts)
          .forEach(guess -> aliases.add(kind == null ? guess : new CompositeKey(kind, guess)));
    }
    aliases.remove(null);
    aliases.remove(plain);
    return aliases;
  }

  private static boolean fits(Object shape, List<?> parts) {
    return shape instanceof Shape known && known.parts.size() == parts.size();
  }

  /** For a node that has yet to see how the cache is read: each part in each common type. */
  private static List<List<@Nullable Object>> guesses(List<?> parts) {
    List<List<@Nullable Object>> keys = new ArrayList<>(List.of(new ArrayList<>(parts)));
    for (int i = 0; i < parts.size() && keys.size() < MOST_GUESSES; i++) {
      Object part = parts.get(i);
      String text = part != null && KeyConverter.isScalar(part.getClass()) ? textOf(part) : null;
      for (List<@Nullable Object> key : List.copyOf(keys)) {
        for (Class<?> type : COMMON) {
          Object other = parse(text, type);
          if (other != null && !other.equals(part)) {
            keys.add(new ArrayList<>(key));
            keys.get(keys.size() - 1).set(i, other);
          }
        }
      }
    }
    return keys;
  }

  private void add(Object shape) {
    if (shape != Object.class && !shapes.contains(shape) && shapes.size() < MOST_SHAPES) {
      shapes.add(shape);
    }
  }

  private static Object shapeOfClass(Class<?> type) {
    Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
    if (Enum.class.isAssignableFrom(boxed) && boxed.getSuperclass().isEnum()) {
      return boxed.getSuperclass();
    }
    return KeyConverter.isScalar(boxed) ? boxed : Object.class;
  }

  private static @Nullable List<?> partsOf(Object key) {
    if (key instanceof CompositeKey composite) {
      return composite.kind().equals("args") ? composite.parts() : null;
    }
    return key instanceof List<?> list ? list : null;
  }

  private static @Nullable Object convert(Object key, Shape shape) {
    List<?> parts = key.equals(SimpleKey.EMPTY.toString()) ? List.of() : partsOf(key);
    if (parts == null || parts.size() != shape.parts.size()) {
      return null;
    }
    List<@Nullable Object> converted = new ArrayList<>(parts);
    for (int i = 0; i < parts.size(); i++) {
      Object part = parts.get(i);
      if (part != null && shape.parts.get(i) != Object.class) {
        converted.set(i, parse(textOf(part), (Class<?>) shape.parts.get(i)));
        if (converted.get(i) == null) {
          return null;
        }
      }
    }
    return shape.kind == null ? converted : new CompositeKey(shape.kind, converted);
  }

  /** Null unless the type has a value with exactly this text. */
  private static @Nullable Object parse(@Nullable String text, Class<?> type) {
    if (text == null || type == String.class) {
      return text;
    } else if (FORMS.containsKey(type) && !FORMS.get(type).matcher(text).matches()) {
      return null;
    }
    try {
      Object value =
          TemporalAccessor.class.isAssignableFrom(type) && !type.isEnum()
              ? type.getMethod("parse", CharSequence.class).invoke(null, text)
              : DefaultConversionService.getSharedInstance().convert(text, type);
      return value != null && textOf(value).equals(text) ? value : null;
    } catch (ReflectiveOperationException | ConversionException noSuchValue) {
      return null;
    }
  }

  private static String textOf(Object scalar) {
    return scalar instanceof Enum<?> constant ? constant.name() : scalar.toString();
  }

  /** As for an id class, whose text is the id. */
  private static @Nullable String printed(Object key) {
    try {
      String text = key.toString();
      boolean describesItself = text.contains(key.getClass().getSimpleName());
      return describesItself && !(key instanceof SimpleKey) ? null : text;
    } catch (RuntimeException e) {
      return null;
    }
  }
}
