package io.seawall.internal.value;

import io.seawall.internal.reflect.ClassFields;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the instances of one class lie in HotSpot's heap. The JDK's fields are closed, so the content
 * of its classes is estimated through their public methods.
 */
final class HeapLayout {
  private static final int REFERENCE =
      System.getProperty("java.vm.compressedOopsMode") == null ? 8 : 4;
  private static final int HEADER = 12;
  private static final int ARRAY_HEADER = 16;
  private static final Map<Class<?>, Integer> PRIMITIVES =
      Map.of(
          boolean.class,
          1,
          byte.class,
          1,
          char.class,
          2,
          short.class,
          2,
          int.class,
          4,
          float.class,
          4,
          long.class,
          8,
          double.class,
          8);

  /** The bytes of the date and the time that these hold. */
  private static final Map<Class<?>, Integer> WITH_TIME =
      Map.of(LocalDateTime.class, 48, OffsetDateTime.class, 72, ZonedDateTime.class, 72);

  /** The JVM or the application holds these, whether or not a value does. */
  private static final List<Class<?>> NEVER_OWNED =
      List.of(
          Enum.class,
          Boolean.class,
          Type.class,
          Member.class,
          ClassLoader.class,
          Thread.class,
          Reference.class,
          Executor.class,
          AutoCloseable.class);

  private static final ClassValue<HeapLayout> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected HeapLayout computeValue(Class<?> type) {
          return new HeapLayout(type);
        }
      };

  /** What lies behind an object's closed fields. */
  private interface Content {
    /** Returns its bytes, apart from those of the objects that it gives to {@code parts}. */
    long measure(Object object, Consumer<@Nullable Object> parts);
  }

  /** Whether an instance leads to no other object that counts. */
  final boolean isLeaf;

  private final long shallow;
  private final List<Field> references;
  private final Content content;

  private HeapLayout(Class<?> type) {
    if (NEVER_OWNED.stream().anyMatch(shared -> shared.isAssignableFrom(type))) {
      isLeaf = true;
      shallow = 0;
      references = List.of();
      content = (object, parts) -> 0;
      return;
    }
    ClassFields fields = ClassFields.of(type);
    Class<?> closed = type.isArray() ? type : fields.jdkBase();
    Content container = containerOf(closed);
    ToLongFunction<Object> data = dataOf(closed);
    shallow = type.isArray() ? 0 : shallowSize(type);
    references =
        fields.all().stream()
            .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
            .toList();
    content = container != null ? container : (object, parts) -> data.applyAsLong(object);
    isLeaf = container == null && references.isEmpty();
  }

  static HeapLayout of(Object object) {
    return BY_CLASS.get(object.getClass());
  }

  /** Returns the object's own bytes, and gives {@code parts} the objects that it refers to. */
  long measure(Object object, Consumer<@Nullable Object> parts) {
    for (int i = 0; i < references.size(); i++) {
      parts.accept(ClassFields.get(references.get(i), object));
    }
    return shallow + content.measure(object, parts);
  }

  private static @Nullable Content containerOf(Class<?> type) {
    if (Object[].class.isAssignableFrom(type)) {
      return (array, parts) -> {
        for (Object item : (Object[]) array) {
          parts.accept(item);
        }
        return array(Array.getLength(array), REFERENCE);
      };
    } else if (type == Proxy.class) {
      return holder(Proxy::getInvocationHandler);
    } else if (type == Optional.class) {
      return holder(optional -> ((Optional<?>) optional).orElse(null));
    } else if (type == AtomicReference.class) {
      return holder(reference -> ((AtomicReference<?>) reference).get());
    }
    // A subclass of AbstractList has its items in its own fields, and may load them when asked.
    return Modifier.isAbstract(type.getModifiers()) ? null : collectionOf(type);
  }

  private static @Nullable Content collectionOf(Class<?> type) {
    boolean compact = type.getName().startsWith("java.util.ImmutableCollections");
    if (Map.class.isAssignableFrom(type)) {
      int links = type == HashMap.class ? 3 : 5;
      return (map, parts) -> {
        ((Map<?, ?>) map)
            .forEach(
                (key, value) -> {
                  parts.accept(key);
                  parts.accept(value);
                });
        int size = ((Map<?, ?>) map).size();
        return compact ? array(4L * size, REFERENCE) : hashTable(size, links);
      };
    } else if (Collection.class.isAssignableFrom(type)) {
      boolean hasNodes = !compact && (Set.class.isAssignableFrom(type) || type == LinkedList.class);
      return (collection, parts) -> {
        ((Collection<?>) collection).forEach(parts);
        int size = ((Collection<?>) collection).size();
        return hasNodes ? hashTable(size, 5) : array(size + size / 4, REFERENCE);
      };
    } else if (Map.Entry.class.isAssignableFrom(type)) {
      return (entry, parts) -> {
        parts.accept(((Map.Entry<?, ?>) entry).getKey());
        parts.accept(((Map.Entry<?, ?>) entry).getValue());
        return 0;
      };
    }
    return null;
  }

  private static Content holder(Function<Object, @Nullable Object> content) {
    return (holder, parts) -> {
      parts.accept(content.apply(holder));
      return 0;
    };
  }

  private static ToLongFunction<Object> dataOf(Class<?> type) {
    if (type.isArray()) {
      int width = widthOf(type.getComponentType());
      return array -> array(Array.getLength(array), width);
    } else if (type == String.class) {
      return text -> array(((String) text).length(), isLatin1((String) text) ? 1 : 2);
    } else if (type == StringBuilder.class || type == StringBuffer.class) {
      return text -> array(((CharSequence) text).length(), 2);
    } else if (ByteBuffer.class.isAssignableFrom(type)) {
      return buffer -> array(((ByteBuffer) buffer).capacity(), 1);
    } else if (type == BitSet.class) {
      return bits -> array(((BitSet) bits).size() / Byte.SIZE, 1);
    } else if (type == BigInteger.class) {
      return number -> array(((BigInteger) number).bitLength() / Byte.SIZE, 1);
    }
    long hidden = WITH_TIME.getOrDefault(type, 0);
    return object -> hidden;
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  /** A node for each item, and an array of buckets. */
  private static long hashTable(int size, int links) {
    long buckets = size == 0 ? 0 : Math.max(16, 2 * Long.highestOneBit(size + size / 3));
    return size * aligned(HEADER + Integer.BYTES + (long) links * REFERENCE)
        + array(buckets, REFERENCE);
  }

  private static long shallowSize(Class<?> type) {
    return aligned(
        HEADER
            + Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .mapToLong(field -> widthOf(field.getType()))
                .sum());
  }

  private static int widthOf(Class<?> type) {
    return PRIMITIVES.getOrDefault(type, REFERENCE);
  }

  private static long array(long length, int width) {
    return aligned(ARRAY_HEADER + length * width);
  }

  private static long aligned(long bytes) {
    return (bytes + 7) & -8;
  }
}
