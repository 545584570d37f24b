package io.seawall.spring.data;

import static io.seawall.spring.data.KeyShapes.isScalar;
import static io.seawall.spring.data.KeyShapes.parse;
import static io.seawall.spring.data.KeyShapes.textOf;

import io.seawall.spring.CompositeKey;
import io.seawall.spring.data.KeyShapes.Parts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.SimpleKey;

/**
 * The other keys of one cache that print like a written one. RedisCacheManager takes {@code 1},
 * {@code 1L} and {@code "1"} for one key, and applications rely on that without knowing. Reads keep
 * them apart, but a write evicts them all.
 *
 * <p>That covers the types that a signature or a call on this node has shown for the cache, and
 * {@code Long}, {@code Integer}, {@code String}, {@code UUID} and {@code Boolean}. Among several
 * arguments the latter are guessed, unless a signature gives the types, for about the first three
 * numbers. {@code BigInteger}, {@code Character} and collections count only as the whole key.
 */
public final class KeyAliases {
  private static final int MAX_SHAPES = 16;
  private static final int MAX_GUESSES = 27;
  private static final String ARGUMENTS = "args";
  private static final String ARRAY = "array";

  /** Another application, or code on another node, may read with any of these. */
  private static final List<Class<?>> COMMON =
      List.of(Long.class, Integer.class, String.class, UUID.class, Boolean.class);

  /** These too, but only as a whole key, since the guesses for several parts multiply. */
  private static final List<Class<?>> RARE = List.of(BigInteger.class, Character.class);

  private final Set<Object> shapes = new CopyOnWriteArraySet<>();

  /** Every node knows these. A key that this node has used says nothing about the other nodes. */
  private final Set<Parts> signatures = new CopyOnWriteArraySet<>();

  private final boolean open;

  /** Unless it is {@code open}, the cache has only the keys that it is told of. */
  public KeyAliases(boolean open) {
    this.open = open;
  }

  /** A method reads with its arguments, of these types, as the key. */
  public void declare(List<Class<?>> arguments) {
    List<Object> parts = arguments.stream().map(KeyShapes::ofClass).toList();
    if (parts.size() == 1) {
      add(parts.get(0));
    } else {
      add(new Parts(ARGUMENTS, parts));
      signatures.add(new Parts(ARGUMENTS, parts));
    }
  }

  /** The cache is used with this plain key. */
  public void note(Object key) {
    if (key instanceof Long || key instanceof Integer || (open && key instanceof String)) {
      // A write of an open cache evicts these anyway.
      return;
    }
    List<?> parts = partsOf(key);
    if (parts == null) {
      add(KeyShapes.ofValue(key));
    } else if (shapes.size() < MAX_SHAPES) {
      List<Object> partShapes = new ArrayList<>(parts.size());
      for (Object part : parts) {
        partShapes.add(KeyShapes.ofValue(part));
      }
      add(new Parts(kindOf(key), partShapes));
    }
  }

  /** The plain keys, other than this one, that a write of it must evict. */
  public Set<Object> of(Object plain, Object original) {
    Set<Object> aliases = new HashSet<>();
    String text = isScalar(plain) ? textOf(plain) : printed(original);
    List<?> items = itemsOf(plain, original);
    List<?> parts = items != null ? items : partsOf(plain);
    List<?> converted = plain.equals(SimpleKey.EMPTY.toString()) ? List.of() : parts;
    for (Object shape : shapes) {
      aliases.add(shape instanceof Parts known ? convert(converted, known) : parse(text, shape));
    }
    if (open && partsOf(plain) == null) {
      addUndeclared(plain, text, aliases);
    }
    if (open && parts != null && signatures.stream().noneMatch(it -> describes(it, plain, parts))) {
      guesses(parts).forEach(guess -> aliases.add(join(kindOf(plain), guess)));
    }
    if (open && items != null) {
      aliases.add(items);
      aliases.add(new HashSet<>(items));
      aliases.add(join(ARRAY, new ArrayList<>(items)));
    }
    aliases.remove(null);
    aliases.remove(plain);
    return aliases;
  }

  /** The key in each common and rare type. A whole number, the usual key, needs no parsing. */
  private static void addUndeclared(Object plain, @Nullable String text, Set<Object> aliases) {
    if (!(plain instanceof Long || plain instanceof Integer)) {
      COMMON.forEach(type -> aliases.add(parse(text, type)));
      RARE.forEach(type -> aliases.add(parse(text, type)));
      return;
    }
    long number = ((Number) plain).longValue();
    Collections.addAll(aliases, number, text, BigInteger.valueOf(number));
    if (number == (int) number) {
      aliases.add((int) number);
    }
    if (number >= 0 && number <= 9) {
      aliases.add(Character.forDigit((int) number, 10));
    }
  }

  /** Whether the signature gives the type of each scalar in the key. */
  private static boolean describes(Parts signature, Object key, List<?> parts) {
    return Objects.equals(signature.kind(), kindOf(key))
        && signature.shapes().size() == parts.size()
        && IntStream.range(0, parts.size())
            .filter(i -> parts.get(i) != null && isScalar(parts.get(i)))
            .noneMatch(i -> signature.shapes().get(i) == Object.class);
  }

  /** Each part in each common type. */
  private static List<List<@Nullable Object>> guesses(List<?> parts) {
    List<List<@Nullable Object>> keys = new ArrayList<>(List.of(new ArrayList<>(parts)));
    for (int i = 0; i < parts.size() && keys.size() < MAX_GUESSES; i++) {
      Object part = parts.get(i);
      String text = part != null && isScalar(part) ? textOf(part) : null;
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
    if (shape != Object.class && !shapes.contains(shape) && shapes.size() < MAX_SHAPES) {
      shapes.add(shape);
    }
  }

  private static @Nullable List<?> partsOf(Object key) {
    if (key instanceof CompositeKey composite) {
      return composite.kind().equals(ARGUMENTS) ? composite.parts() : null;
    }
    return key instanceof List<?> list ? list : null;
  }

  /** The items of a list, set or array, in the order in which RedisCacheManager prints them. */
  private static @Nullable List<?> itemsOf(Object plain, Object original) {
    if (plain instanceof Set && original instanceof Set<?> set) {
      PlainKey ordered = PlainKey.of(new ArrayList<>(set), "an alias");
      return ordered == null ? null : (List<?>) ordered.value();
    } else if (plain instanceof CompositeKey composite) {
      return composite.kind().equals(ARRAY) ? composite.parts() : null;
    }
    return plain instanceof List<?> list ? list : null;
  }

  private static @Nullable String kindOf(Object key) {
    return key instanceof CompositeKey composite ? composite.kind() : null;
  }

  private static @Nullable Object convert(@Nullable List<?> parts, Parts shape) {
    List<@Nullable Object> converted =
        parts == null || parts.size() != shape.shapes().size()
            ? null
            : KeyShapes.convert(parts, shape.shapes());
    return converted == null ? null : join(shape.kind(), converted);
  }

  private static Object join(@Nullable String kind, List<@Nullable Object> parts) {
    return kind == null ? parts : new CompositeKey(kind, parts);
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
